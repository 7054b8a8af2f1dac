"""The reviews made so far, shared by all replicas."""

from qorgan_contracts.review import TurnReview
from qorgan_runtime.bus import decoder, encode
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_bot", "store")
MOST_REVIEWS = 50_000


async def load(db: Database, match: str) -> list[TurnReview] | None:
    stored = await db.fetchval(SQL["load"], match)
    return None if stored is None else decoder(list[TurnReview])(stored)


async def save(db: Database, match: str, turns: list[TurnReview]) -> None:
    await db.execute(SQL["save"], match, encode(turns).decode())


async def trim(db: Database, keep: int = MOST_REVIEWS) -> None:
    await db.execute(SQL["trim"], keep)
