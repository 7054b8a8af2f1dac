"""Writing and reading numbered feeds."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct
from nats.aio.msg import Msg

from qorgan_contracts.channels import Feed
from qorgan_runtime.bus import Bus, decoder, encode
from qorgan_runtime.database import Database
from qorgan_runtime.service import Service

PAGE = 1000
POLL_SECONDS = 1.0
"""How long a lost wake-up can delay a follower."""


class Numbered[T](Struct, frozen=True):
    position: int
    item: T


async def append[T](db: Database, feed: Feed[T], items: Sequence[T]) -> int:
    """Returns the last position. Other writers of the feed wait from here to the commit, so do this last."""
    last: int = await db.fetchval(
        f"""
        WITH head AS (
            UPDATE runtime.feeds SET position = position + cardinality($2::text[]) WHERE feed = $1
            RETURNING position
        ), added AS (
            INSERT INTO {feed.table} (position, payload)
            SELECT head.position - cardinality($2) + place, payload
            FROM head, unnest($2) WITH ORDINALITY AS items (payload, place)
        )
        SELECT position FROM head
        """,
        feed.table,
        [encode(item).decode() for item in items],
    )
    return last


async def wake[T](bus: Bus, feed: Feed[T]) -> None:
    """Tells followers to read, after the commit."""
    await bus.send(feed.subject, b"")


async def head[T](db: Database, feed: Feed[T]) -> int:
    position: int = await db.fetchval("SELECT position FROM runtime.feeds WHERE feed = $1", feed.table)
    return position


async def read_payloads[T](
    db: Database, feed: Feed[T], after: int, limit: int = PAGE
) -> list[tuple[int, str]]:
    query = f"SELECT position, payload FROM {feed.table} WHERE position > $1 ORDER BY position LIMIT $2"
    return [(row[0], row[1]) for row in await db.fetch(query, after, limit)]


async def read[T](db: Database, feed: Feed[T], after: int, limit: int = PAGE) -> list[Numbered[T]]:
    decode = decoder(feed.type)
    return [
        Numbered(position, decode(text)) for position, text in await read_payloads(db, feed, after, limit)
    ]


async def on_news[T](service: Service, feed: Feed[T], step: Callable[[], Awaitable[object]]) -> None:
    """Takes a step now, whenever the feed is said to have grown, and now and then in case that was lost."""
    news = asyncio.Event()

    async def heard(_: Msg) -> None:
        news.set()

    await service.bus.subscribe(feed.subject, heard)
    service.every(POLL_SECONDS, step, or_when=news)


async def follow[T](
    service: Service, feed: Feed[T], handle: Callable[[list[Numbered[T]]], Awaitable[None]]
) -> None:
    """Gives this replica everything from now on, in order. For effects in Postgres, use a `Consumer`."""
    position = await head(service.db, feed)

    async def catch_up() -> None:
        nonlocal position
        while page := await read(service.db, feed, position):
            await handle(page)
            position = page[-1].position

    await on_news(service, feed, catch_up)
