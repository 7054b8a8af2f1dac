"""Follows the rating changes: each of them, and each player's latest."""

from qorgan_contracts.analytics import Bin, Spread
from qorgan_contracts.rating import RatingChanged
from qorgan_runtime.database import Connection, Database, statements
from qorgan_runtime.feeds import Numbered

CONSUMER = "analytics.ratings"
SQL = statements("qorgan_analytics", "ratings")
_BIN = 100


async def apply(db: Connection, page: list[Numbered[RatingChanged]]) -> None:
    rows = [_row(numbered.position, numbered.item) for numbered in page]
    await db.execute(SQL["record"], *zip(*rows, strict=True))


def _row(position: int, change: RatingChanged) -> tuple[object, ...]:
    before, after = change.before, change.after
    numbers = (before.value, after.value, after.deviation)
    return change.at, position, *numbers, change.player, change.match, after.games, change.cause


async def spread(db: Database) -> Spread:
    rows = await db.fetch(SQL["spread"], _BIN)
    if not rows:
        return Spread(0, None, [])
    counts = {low: count for low, count, _ in rows}
    players = sum(counts.values())
    bins = [Bin(low, low + _BIN, counts.get(low, 0)) for low in range(min(counts), max(counts) + 1, _BIN)]
    return Spread(players, round(sum(total for _, _, total in rows) / players, 1), bins)
