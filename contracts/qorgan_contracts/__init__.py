"""Every event, command and view that crosses a process boundary."""
