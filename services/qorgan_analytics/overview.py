"""The figures behind the console's charts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import get_args

from asyncpg import Record

from qorgan_analytics import counters, ratings, refused_words
from qorgan_analytics.counters import EDGES, SQL
from qorgan_analytics.cursors import EARLIEST
from qorgan_analytics.records import outcomes
from qorgan_contracts.analytics import (
    Bin,
    ByMode,
    GetOverview,
    Moment,
    Overview,
    Period,
    Spread,
    Step,
    WordCount,
)
from qorgan_contracts.scalars import EndReason, Level, Mode
from qorgan_runtime.service import Service

TOP_WORDS = 20
_STEPS: dict[Period, tuple[Step, int]] = {
    "hour": ("minute", 60),
    "day": ("hour", 24),
    "week": ("day", 7),
    "month": ("day", 30),
    "year": ("day", 365),
}


async def overview(service: Service, request: GetOverview) -> Overview:
    await counters.fold(service.db)
    step, steps = _STEPS[request.period]
    length, now = timedelta(**{f"{step}s": 1}), service.clock.now()
    current = now - (now - EARLIEST) % length
    starts = [current - back * length for back in reversed(range(steps))]

    async with service.db.acquire() as db, db.transaction(isolation="repeatable_read", readonly=True):
        tallies = _Tallies(await db.fetch(SQL["tallies"], step, starts[0]))
        return Overview(
            period=request.period,
            step=step,
            matches=_with_all({mode: tallies.counts["reason", mode].total() for mode in get_args(Mode)}),
            timeline=_timeline(starts, await db.fetch(SQL["timeline"], step, starts[0])),
            queue_seconds=tallies.spread("queue"),
            match_turns=tallies.spread("turns"),
            match_seconds=tallies.spread("seconds"),
            end_reasons={reason: tallies.counts["reason", "all"][reason] for reason in get_args(EndReason)},
            first_mover={mode: outcomes(tallies.counts["first_mover", mode]) for mode in get_args(Mode)},
            bots={level: outcomes(tallies.counts[f"bot_{level}", "all"]) for level in get_args(Level)},
            ratings=await ratings.spread(db),
            most_played=[WordCount(*row) for row in await db.fetch(SQL["most_played"], TOP_WORDS)],
            most_refused=await refused_words.most_refused(db, TOP_WORDS),
        )


class _Tallies:
    def __init__(self, rows: Iterable[Record]) -> None:
        self.counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._totals: defaultdict[str, float] = defaultdict(float)
        for mode, measure, key, count, total in rows:
            self.counts[measure, mode][key] += count
            self.counts[measure, "all"][key] += count
            self._totals[measure] += total

    def spread(self, measure: str) -> Spread:
        counts, edges = self.counts[measure, "all"], EDGES[measure]
        bins = [Bin(low, high, counts[str(n)]) for n, (low, high) in enumerate(zip_longest(edges, edges[1:]))]
        count = counts.total()
        return Spread(count, round(self._totals[measure] / count, 1) if count else None, bins)


def _timeline(starts: list[datetime], rows: Iterable[Record]) -> list[Moment]:
    counts: defaultdict[tuple[datetime, str], dict[str, int]] = defaultdict(dict)
    for start, measure, mode, count in rows:
        counts[start, measure][mode] = count
    return [Moment(at, _with_all(counts[at, "reason"]), ByMode(**counts[at, "players"])) for at in starts]


def _with_all(counts: dict[str, int]) -> ByMode:
    return ByMode(all=sum(counts.values()), **counts)
