"""Recomputes every rating from the move log, and writes whatever differs as a new generation."""

import asyncio
import time
from collections.abc import Callable

import msgspec
from msgspec import Struct

from qorgan_contracts.matches import ENDINGS, Ending
from qorgan_contracts.rating import RatingChanged
from qorgan_rating import generation, log_reader, rater, store
from qorgan_rating.ledger import Entry, enter
from qorgan_rating.log_reader import Reading
from qorgan_rating.standing import UNRATED, Standing
from qorgan_runtime import consumer, feeds
from qorgan_runtime.bus import decoder
from qorgan_runtime.database import Connection, Pool
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.ratings import CONSUMER
from qorgan_runtime.service import Service

OnProgress = Callable[[int, int], None]
_MOST_DAMAGED_NAMED = 20
_SERVICE_HEAD_START_SECONDS = 1.0


class Rebuilt(Struct):
    matches: int = 0
    players: int = 0
    matches_corrected: int = 0
    players_corrected: int = 0
    damaged: list[str] = []
    """The first few matches whose log could not be read."""


class _Page(Struct):
    log: Reading
    stored: list[Entry]


class _Differences(Struct):
    """The entries that the ledger lacks, and the new form of those that it has wrong."""

    new: list[Entry]
    revised: list[Entry]

    async def write(self, db: Connection) -> None:
        await store.append(db, self.new)
        await store.revise(db, self.revised)


async def rebuild(service: Service, on_progress: OnProgress, *, check: bool = False) -> Rebuilt:
    """Matches that end meanwhile are rated straight afterwards. With `check`, nothing is kept."""
    await _catch_up(service, on_progress)
    async with service.db.acquire() as db:
        transaction = db.transaction()
        await transaction.start()
        try:
            rebuilt, changes = await _recompute(db, service.db, on_progress)
        except BaseException:
            await transaction.rollback()
            raise
        await (transaction.rollback() if check else transaction.commit())
    if not check:
        await generation.tell(service.bus, changes)
    return rebuilt


async def _catch_up(service: Service, on_progress: OnProgress) -> None:
    """Endings that wait are applied in the ordinary way first: here, if no rating service is doing it."""
    head, began, helping = await feeds.head(service.db, ENDINGS), time.monotonic(), False
    while True:
        done = next((c.position for c in await consumer.lags(service.db) if c.consumer == CONSUMER), -1)
        if done >= head:
            return
        on_progress(max(done, 0), head)
        if not helping and time.monotonic() - began > _SERVICE_HEAD_START_SECONDS:
            await rater.start(service)
            helping = True
        await asyncio.sleep(0.05)


async def _recompute(
    db: Connection, reader: Pool, on_progress: OnProgress
) -> tuple[Rebuilt, list[RatingChanged]]:
    await store.allow_long_work(db)
    total = await consumer.lock(db, CONSUMER)
    rebuilt = Rebuilt()
    standings: dict[str, Standing] = {}
    page, unwritten = await _read_page(reader, 0, total), _Differences([], [])
    for after in range(0, total, store.PAGE):
        until = min(after + store.PAGE, total)
        rebuilt.matches += len(page.log.finishes)
        rebuilt.damaged = (rebuilt.damaged + page.log.damaged)[:_MOST_DAMAGED_NAMED]
        # While one page is rated, Postgres writes the last, and reads the next on another connection.
        _, page, unwritten = await asyncio.gather(
            unwritten.write(db), _read_page(reader, until, total), asyncio.to_thread(_rate, standings, page)
        )
        rebuilt.matches_corrected += len(unwritten.new) + len(unwritten.revised)
        on_progress(until, total)
    await unwritten.write(db)
    rebuilt.players = len(standings)
    everyone = dict.fromkeys(await store.rated_players(db), UNRATED) | standings
    changes = await generation.switch(db, "rebuild", everyone, {})
    rebuilt.players_corrected = len(changes)
    # What was set aside and is rated now leaves that list on its retry.
    await consumer.ask_for_retry(db, CONSUMER, None)
    return rebuilt, changes


async def _read_page(db: Pool, after: int, total: int) -> _Page:
    decode, endings, until = decoder(Ending), [], min(after + store.PAGE, total)
    for position, payload in await feeds.read_payloads(db, ENDINGS, after, until - after):
        try:
            endings.append(Numbered(position, decode(payload)))
        except msgspec.DecodeError:
            continue  # It was set aside, and stays there.
    return _Page(await log_reader.finishes(db, endings), await store.entries(db, after, until))


def _rate(standings: dict[str, Standing], page: _Page) -> _Differences:
    left = {entry.position: entry for entry in page.stored}
    new, revised = [], []
    for finish in page.log.finishes:
        entry, old = enter(standings, finish), left.pop(finish.position, None)
        if old is None:
            new.append(entry)
        elif old != entry:
            revised.append(entry)
    revised += [old._replace(withdrawn=True) for old in left.values() if not old.withdrawn]
    return _Differences(new, revised)
