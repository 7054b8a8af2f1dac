"""Pausing all clocks. Beats then leave `last_ok` alone, so the first one after a pause records an outage."""

from qorgan_contracts.events import Outage
from qorgan_contracts.operations import Clocks, SetClocks
from qorgan_runtime.actions import record_action
from qorgan_runtime.database import Database, Pool, statements

SQL = statements("qorgan_match", "clocks")

_OUTAGES_SHOWN = 10


async def show(db: Database) -> Clocks:
    [(paused, last_ok, running)] = await db.fetch(SQL["show"])
    outages = [Outage(*row) for row in await db.fetch(SQL["outages"], _OUTAGES_SHOWN)]
    return Clocks(paused, last_ok, running, outages)


async def set_paused(pool: Pool, request: SetClocks) -> Clocks:
    async with pool.acquire() as db, db.transaction():
        if await db.fetchval(SQL["set"], request.paused):
            action = "pause_clocks" if request.paused else "resume_clocks"
            await record_action(db, request.operator, action, "clocks", request.reason)
    return await show(pool)
