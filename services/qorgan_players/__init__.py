"""Accounts, Telegram sign-in and notices."""
