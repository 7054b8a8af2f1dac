"""Pairs whose rated matches look like rating farming."""

from qorgan_analytics import people
from qorgan_contracts.analytics import (
    FarmingPair,
    FarmingPairs,
    FindFarming,
)
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_analytics", "farming")
MOST_PAIRS = 50


async def find(db: Database, _: FindFarming) -> FarmingPairs:
    rows = await db.fetch(SQL["pairs"], MOST_PAIRS)
    players = await people.named(db, (player for row in rows for player in row[:2]))
    return FarmingPairs(
        [
            FarmingPair((players[first], players[second]), matches, (first_wins, second_wins), *latest)
            for first, second, matches, first_wins, second_wins, *latest in rows
        ]
    )
