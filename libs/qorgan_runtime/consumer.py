"""Applies each item of a feed exactly once, by writing its position in the transaction of its effect."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import structlog
from prometheus_client import Counter, Gauge

from qorgan_contracts.channels import Feed
from qorgan_contracts.health import ConsumerLag
from qorgan_runtime import feeds
from qorgan_runtime.database import Connection, Database, statements
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.halving import apply_by_halves
from qorgan_runtime.service import Service

log = structlog.get_logger()
SQL = statements("qorgan_runtime", "consumers")

AfterCommit = Callable[[], Awaitable[None]]
type Apply[T] = Callable[[Connection, list[Numbered[T]]], Awaitable[AfterCommit | None]]
"""Writes the effect of some items. It may return what to tell others once that is committed."""

APPLIED = Counter("qorgan_consumer_applied", "Feed items applied.", ["consumer"])
LAG = Gauge("qorgan_consumer_lag", "Feed items that wait for a consumer.", ["consumer"])
SET_ASIDE = Gauge("qorgan_consumer_set_aside", "Feed items that a consumer could not apply.", ["consumer"])


@dataclass
class Consumer[T]:
    service: Service
    name: str
    feed: Feed[T]
    apply: Apply[T]
    apply_late: Apply[T] | None = None
    """For an item that was set aside and is retried after later ones, where order matters."""
    rest_seconds: float = 0.4
    """A pause after each batch, in which the next one gathers."""

    async def start(self) -> None:
        await self.service.db.execute(SQL["register"], self.name, self.feed.table)
        await feeds.on_news(self.service, self.feed, self._catch_up)

    async def _catch_up(self) -> None:
        while True:
            lag, set_aside, retries = await self.service.db.fetchrow(SQL["backlog"], self.name) or (0, 0, 0)
            LAG.labels(self.name).set(lag)
            SET_ASIDE.labels(self.name).set(set_aside)
            if not lag and not retries:
                return
            async with self.service.db.acquire() as db, db.transaction():
                # Replicas take turns on the consumer's row: whoever does not get it has nothing to do.
                position = await db.fetchval(SQL["try_lock"], self.name)
                if position is None:
                    return
                tell = await (self._retry(db) if retries else self._advance(db, position))
            for after_commit in tell:
                await after_commit()
            if lag < feeds.PAGE:
                await asyncio.sleep(self.rest_seconds)

    async def _advance(self, db: Connection, position: int) -> list[AfterCommit]:
        page = await feeds.read_payloads(db, self.feed, position)
        if not page:
            return []
        tell = await self._apply_or_set_aside(db, page, self.apply)
        await move_to(db, self.name, page[-1][0])
        return tell

    async def _retry(self, db: Connection) -> list[AfterCommit]:
        tell = []
        for row in await db.fetch(SQL["take_retries"], self.name):
            page = await feeds.read_payloads(db, self.feed, row["position"] - 1, limit=1)
            tell += await self._apply_or_set_aside(db, page, self.apply_late or self.apply)
        return tell

    async def _apply_or_set_aside(
        self, db: Connection, page: list[tuple[int, str]], apply: Apply[T]
    ) -> list[AfterCommit]:
        async def counted(db: Connection, items: list[Numbered[T]]) -> AfterCommit | None:
            tell = await apply(db, items)
            APPLIED.labels(self.name).inc(len(items))
            return tell

        async def set_aside(position: int, error: Exception) -> None:
            log.error("set aside", consumer=self.name, position=position, exc_info=error)
            await db.execute(SQL["set_aside"], self.name, position, repr(error))

        return [tell for tell in await apply_by_halves(db, self.feed, page, counted, set_aside) if tell]


async def lock(db: Connection, consumer: str) -> int:
    """Holds a consumer still until this transaction ends, as a rebuild must, and returns its position."""
    position: int = await db.fetchval(SQL["lock"], consumer)
    return position


async def move_to(db: Connection, consumer: str, position: int) -> None:
    await db.execute(SQL["move"], consumer, position)


async def lags(db: Database) -> list[ConsumerLag]:
    return [ConsumerLag(*row) for row in await db.fetch(SQL["lags"])]


async def ask_for_retry(db: Database, consumer: str, position: int | None) -> int:
    """For one item, or with no position all of that consumer's. Returns how many there are."""
    return len(await db.fetch(SQL["ask_for_retry"], consumer, position))
