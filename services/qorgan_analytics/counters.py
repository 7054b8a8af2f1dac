"""Counters over matches. A fold has a fixed cost, so it is done seldom, and before they are read."""

import asyncio

from prometheus_client import Gauge, Histogram

from qorgan_contracts.players import BOTS
from qorgan_runtime.database import Connection, Pool, statements

SQL = statements("qorgan_analytics", "counters")

EDGES = {
    "turns": [0, 4, 8, 12, 16, 20, 25, 30, 40, 60],
    "seconds": [0, 30, 60, 120, 300, 600, 900, 1800, 3600, 86_400],
    "queue": [0, 2, 5, 10, 20, 30, 60, 120, 300],
}
"""Where each bin of a histogram begins. Tallies name bins by number: rebuild after changing these."""
_PAGES_A_FOLD = 64
_MOST_SECONDS_UNCOUNTED = 30

UNCOUNTED = Gauge(
    "qorgan_analytics_uncounted_pages", "Pages of endings that the counters have yet to take in."
)
FOLD_SECONDS = Histogram("qorgan_analytics_fold_seconds", "Time to fold matches into the counters.")

_CONSTANTS = {name: f"ARRAY{edges[1:]}" for name, edges in EDGES.items()}
_CONSTANTS["bots"] = f"ARRAY{list(BOTS.values())}::uuid[]"
_FOLD = SQL["fold"].format(changed=SQL["uncounted"], **_CONSTANTS)
_RECOUNT = SQL["fold"].format(changed=SQL["everything"], **_CONSTANTS)
_SETTINGS = "SET LOCAL work_mem = '64MB'; SET LOCAL enable_seqscan = off"
"""Room to sum, and look-ups by index in tables that were empty when the statement was planned."""


async def fold_in_a_lull(pool: Pool) -> None:
    """Waits while matches keep coming, but not for ever."""
    before = 0
    for _ in range(_MOST_SECONDS_UNCOUNTED):
        pages = await pool.fetchval(SQL["backlog"])
        UNCOUNTED.set(pages)
        if pages == before:
            break
        before = pages
        await asyncio.sleep(1)
    if before:
        await fold(pool)


async def fold(pool: Pool) -> None:
    """Takes in what is uncounted now, unless another replica or a rebuild is at it."""
    for _ in range(0, await pool.fetchval(SQL["backlog"]), _PAGES_A_FOLD):
        async with pool.acquire() as db, db.transaction():
            if not await db.fetchval(SQL["try_lock"]):
                return
            await db.execute(_SETTINGS)
            with FOLD_SECONDS.time():
                await db.execute(_FOLD, _PAGES_A_FOLD, timeout=60)


async def recount(db: Connection, timeout: float) -> None:
    """From nothing, in the caller's transaction, which must keep new matches out."""
    await db.execute(SQL["lock"], timeout=timeout)
    await db.execute(_SETTINGS)
    await db.execute(SQL["clear"], timeout=timeout)
    await db.execute(_RECOUNT, timeout=timeout)


async def expire(pool: Pool) -> None:
    """Drops the minutes and hours that no period shows any longer."""
    async with pool.acquire() as db, db.transaction():
        if await db.fetchval(SQL["try_lock"]):
            await db.executemany(SQL["expire"], [("minute",), ("hour",)], timeout=60)
