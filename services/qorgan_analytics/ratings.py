"""Follows the rating changes: each player's latest rating."""

from qorgan_contracts.analytics import Bin, Spread
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_analytics", "ratings")
_BIN = 100


async def spread(db: Database) -> Spread:
    rows = await db.fetch(SQL["spread"], _BIN)
    if not rows:
        return Spread(0, None, [])
    counts = {low: count for low, count, _ in rows}
    players = sum(counts.values())
    bins = [Bin(low, low + _BIN, counts.get(low, 0)) for low in range(min(counts), max(counts) + 1, _BIN)]
    return Spread(players, round(sum(total for _, _, total in rows) / players, 1), bins)
