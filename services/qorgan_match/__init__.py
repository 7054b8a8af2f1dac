"""The only writer of the move log."""
