"""The messages that wait in Postgres for the bot to send them."""

from collections.abc import Iterable

from msgspec.structs import astuple

from qorgan_players.telegram.messages import Message
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_players", "telegram")


async def queue(db: Database, messages: Iterable[Message]) -> None:
    """News that is already there, sent or not, is left alone, so replicas may both see it."""
    if rows := sorted(map(astuple, messages), key=lambda row: row[:4]):
        await db.executemany(SQL["queue"], rows)


async def take(db: Database, speaker: str, most: int) -> list[Message]:
    return [Message(*row) for row in await db.fetch(SQL["take"], speaker, most)]


async def put_back(db: Database, message: Message) -> None:
    await db.execute(SQL["put_back"], message.chat_id, message.kind, message.subject, message.version)
