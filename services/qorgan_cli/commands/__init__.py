"""One module a command. Its docstring is its line in `qorgan --help`."""
