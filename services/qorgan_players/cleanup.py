"""Removes expired sessions, old messages, and the guests who left without ever playing."""

from functools import partial

from prometheus_client import Counter

from qorgan_contracts.matches import ENDINGS, Ending
from qorgan_players.changes import changing
from qorgan_players.sessions import SESSION_LENGTH
from qorgan_runtime import move_log
from qorgan_runtime.consumer import Consumer, lags
from qorgan_runtime.database import Connection, Pool, statements
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.service import Service

SQL = statements("qorgan_players", "cleanup")
CONSUMER = "players"
_SWEEP_SECONDS = 3600
_PAGE = 1000

REMOVED = Counter("qorgan_players_removed", "Rows that the cleanup removed.", ["what"])


async def start(service: Service) -> None:
    await Consumer(service, CONSUMER, ENDINGS, _keep_those_who_played, rest_seconds=1).start()
    service.every(_SWEEP_SECONDS, partial(sweep, service))


async def _keep_those_who_played(db: Connection, endings: list[Numbered[Ending]]) -> None:
    await db.execute(SQL["keep"], list({player for ending in endings for player in ending.item.players}))


async def sweep(service: Service) -> None:
    await service.db.execute(SQL["remove_messages"])
    while await _end_expired_sessions(service):
        pass
    while await _remove_abandoned_guests(service.db):
        pass


async def _end_expired_sessions(service: Service) -> bool:
    async with changing(service) as (db, changed):
        ended = await db.fetch(SQL["end_expired_sessions"], _PAGE)
        # The feed is for ever, so passers-by leave nothing in it.
        changed.update(row["id"] for row in ended if not row["disposable"])
    REMOVED.labels("sessions").inc(len(ended))
    return bool(ended)


async def _remove_abandoned_guests(db: Pool) -> bool:
    guests = [row["id"] for row in await db.fetch(SQL["abandoned_guests"], SESSION_LENGTH, _PAGE)]
    if not guests:
        return False
    seated = {player for match in await move_log.open_matches(db, guests) for player in match.players}
    await db.execute(SQL["keep"], list(seated))
    # In this order: a match that was no longer open just now has its ending in the feed already.
    if any(one.consumer == CONSUMER and (one.lag or one.set_aside) for one in await lags(db)):
        return False
    REMOVED.labels("guests").inc(len(await db.fetch(SQL["remove_guests"], guests)))
    return True
