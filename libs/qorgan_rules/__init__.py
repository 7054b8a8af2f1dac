"""The game as pure functions: no I/O, clock or randomness of its own."""
