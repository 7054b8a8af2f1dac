"""Everything that knows Telegram: its two ways to sign in, and the bot."""
