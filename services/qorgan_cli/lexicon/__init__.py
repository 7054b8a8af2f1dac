"""The subcommands of `qorgan lexicon`."""
