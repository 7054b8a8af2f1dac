"""Checks a match against its chain, its signature and the rules, from the log or from an export."""
