"""Draining for maintenance: no new matches, while running ones finish."""

from qorgan_contracts.matchmaking import Drain, SetDrain
from qorgan_matchmaking.store import SQL
from qorgan_runtime.actions import record_action
from qorgan_runtime.database import Pool


async def status(db: Pool) -> Drain:
    [row] = await db.fetch(SQL["drain"])
    return Drain(*row)


async def change(pool: Pool, request: SetDrain) -> Drain:
    action = "drain_on" if request.draining else "drain_off"
    async with pool.acquire() as db, db.transaction():
        await db.execute(SQL["set_drain"], request.draining, request.operator, request.reason)
        await record_action(db, request.operator, action, "matchmaking", request.reason)
    return await status(pool)
