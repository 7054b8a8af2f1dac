"""The subcommands of `qorgan match`."""
