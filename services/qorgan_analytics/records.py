"""A player's wins, losses and draws."""

from collections import Counter
from collections.abc import Mapping
from typing import get_args

from qorgan_analytics import people
from qorgan_contracts.analytics import (
    GetRecord,
    Outcomes,
    PlayerRecord,
)
from qorgan_contracts.scalars import Level, Mode
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_analytics", "records")


async def record(db: Database, request: GetRecord) -> PlayerRecord:
    player, ids = await people.account(db, request.player)
    tally: dict[str | None, Counter[str]] = {
        key: Counter() for key in (None, *get_args(Mode), *get_args(Level))
    }
    for mode, bot, outcome, count in await db.fetch(SQL["record"], ids):
        for key in {None, mode, bot}:
            tally[key][outcome] += count
    return PlayerRecord(
        player,
        total=outcomes(tally[None]),
        modes={mode: outcomes(tally[mode]) for mode in get_args(Mode)},
        bots={level: outcomes(tally[level]) for level in get_args(Level)},
    )


def outcomes(counts: Mapping[str, int]) -> Outcomes:
    return Outcomes(played=sum(counts.values()), **counts)
