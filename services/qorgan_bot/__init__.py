"""The three opponents, and reviews of finished matches."""
