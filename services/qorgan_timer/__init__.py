"""Turns deadlines into timeout commands."""
