"""Results and rating changes as one feed. A cursor is a position in each of two feeds that have no gaps."""

import asyncio
import re
import time

from msgspec.structs import replace

from qorgan_analytics.cursors import bad_cursor
from qorgan_contracts.analytics import FeedItem, FeedPage, ReadFeed
from qorgan_contracts.matches import ENDINGS
from qorgan_contracts.rating import RATING_CHANGES
from qorgan_runtime import feeds
from qorgan_runtime.database import Database
from qorgan_runtime.service import Service

_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")
_POLL_SECONDS = 0.2


async def read(service: Service, request: ReadFeed) -> FeedPage:
    give_up = time.monotonic() + request.wait
    ended, rated = await _positions(service.db, request.cursor or "0-0")
    while True:
        items = await _after(service.db, ended, rated, request.limit)
        if items or time.monotonic() >= give_up or service.stopping.is_set():
            return FeedPage(items, items[-1].cursor if items else f"{ended}-{rated}")
        await asyncio.sleep(_POLL_SECONDS)


async def _positions(db: Database, cursor: str) -> tuple[int, int]:
    last_rated = await feeds.head(db, RATING_CHANGES)
    last_ended = await feeds.head(db, ENDINGS)
    if cursor == "now":
        return last_ended, last_rated
    found = _CURSOR.fullmatch(cursor)
    # A cursor from beyond the end is another installation's, or is newer than a backup that was restored.
    if not found or int(found[1]) > last_ended or int(found[2]) > last_rated:
        raise bad_cursor()
    return int(found[1]), int(found[2])


async def _after(db: Database, ended: int, rated: int, limit: int) -> list[FeedItem]:
    # Changes are read first and given last, so none comes before the result or the void that caused it.
    changes = await feeds.read(db, RATING_CHANGES, rated, limit)
    endings = await feeds.read(db, ENDINGS, ended, limit)
    # A course has no bound on its length, and a page must fit one message.
    items = [FeedItem(f"{ending.position}-{rated}", replace(ending.item, course=None)) for ending in endings]
    items += [FeedItem(f"{ended + len(endings)}-{change.position}", change.item) for change in changes]
    return items[:limit]
