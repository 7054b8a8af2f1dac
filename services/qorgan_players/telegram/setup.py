"""What of Telegram is configured. It is published, so that no other service needs the secrets."""

from qorgan_contracts.problems import Problem
from qorgan_runtime.database import Database, statements
from qorgan_runtime.settings import Settings

SQL = statements("qorgan_players", "telegram")


def bot_token(settings: Settings) -> str:
    return (settings.telegram_bot_token or "").strip()


def not_configured() -> Problem:
    return Problem(403, "telegram_not_configured", "This way to sign in is not set up on this server.")


async def publish(db: Database, settings: Settings) -> None:
    bot_id, colon, _ = bot_token(settings).partition(":")
    oidc = bool(settings.telegram_client_id and settings.telegram_client_secret)
    # Only the part before the colon is public.
    await db.execute(SQL["publish_setup"], bot_id if colon else None, oidc)
