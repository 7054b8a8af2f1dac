"""Reads what the players service publishes, so that play goes on while it is down."""

from collections.abc import Sequence
from hashlib import sha256

from qorgan_contracts.players import Caller, Player
from qorgan_runtime.database import Database

_CALLER = """
    SELECT id, name, aliases, registered, banned, telegram_id, expires_at
    FROM players.callers WHERE token_hash = $1
"""


def token_hash(token: str) -> bytes:
    """Only this is stored, so a copy of the database signs nobody in."""
    return sha256(token.encode()).digest()


async def caller(db: Database, token: str) -> Caller | None:
    row = await db.fetchrow(_CALLER, token_hash(token))
    return Caller(row[0], row[1], tuple(row[2]), *row[3:]) if row else None


async def players(db: Database, ids: Sequence[str]) -> list[Player]:
    """In the order asked. One whom nobody knows has an empty name."""
    rows = await db.fetch("SELECT id, name FROM players.directory WHERE id = ANY($1::uuid[])", ids)
    names = {row["id"]: row["name"] for row in rows}
    return [Player(player, names.get(player, "")) for player in ids]
