"""The `qorgan` command: the one place that knows every service."""
