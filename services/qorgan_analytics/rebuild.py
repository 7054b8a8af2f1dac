"""Makes the read models again from the move log and the rating changes, while the old ones go on answering.

Matches are gathered in a temporary table, with no lock. One transaction then holds the consumer still,
gathers what ended meanwhile, and puts it all in place. A rebuild that is killed has changed nothing.
"""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from qorgan_analytics import counters, matches, ratings
from qorgan_contracts.channels import Feed
from qorgan_contracts.matches import ENDINGS, Ending
from qorgan_contracts.rating import RATING_CHANGES
from qorgan_runtime import consumer, feeds
from qorgan_runtime.database import Connection, Database, statements
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.halving import apply_by_halves
from qorgan_runtime.service import Service

SQL = statements("qorgan_analytics", "rebuild")
_GATHER = SQL["gather"].format(rows=matches.SQL["rows"])
_LONGEST_SECONDS = 24 * 3600


class Rebuilt(Struct, frozen=True):
    matches: int
    events: int
    rating_changes: int
    set_aside: int
    """Endings and rating changes that could not be read. They wait for a retry."""


async def size(db: Database) -> int:
    """How many endings and rating changes a rebuild goes through."""
    return await feeds.head(db, ENDINGS) + await feeds.head(db, RATING_CHANGES)


async def rebuild(service: Service, on_progress: Callable[[int, int], None]) -> Rebuilt:
    """`on_progress(done, total)` counts endings and rating changes."""
    total, events = await size(service.db), 0

    def show() -> None:
        on_progress(min(endings.position + changes.position, total), total)

    async def gather(db: Connection, page: list[Numbered[Ending]]) -> None:
        nonlocal events
        await db.execute(_GATHER, *zip(*await matches.from_log(db, matches.latest(page)), strict=True))
        events += sum(1 if n.item.voided and n.item.result else n.item.seq for n in page)

    endings = _Replay(matches.CONSUMER, ENDINGS, gather, show)
    changes = _Replay(ratings.CONSUMER, RATING_CHANGES, ratings.apply, show)
    async with service.db.acquire() as db:
        await db.execute(SQL["begin"])
        await endings.catch_up(db)
        async with db.transaction():
            await endings.take_over(db)
            await db.execute(SQL["replace_matches"], timeout=_LONGEST_SECONDS)
            await counters.recount(db, _LONGEST_SECONDS)
            await db.execute(SQL["end"])
        async with db.transaction():
            await changes.hold(db)
            await db.execute(SQL["clear_ratings"], timeout=_LONGEST_SECONDS)
            await changes.take_over(db)
        stored = await db.fetchval(SQL["count_matches"], timeout=_LONGEST_SECONDS)
    applied = changes.position - len(changes.failures)
    return Rebuilt(stored, events, applied, len(endings.failures) + len(changes.failures))


class _Replay[T]:
    """Goes through a feed from its start, in place of its consumer."""

    def __init__(
        self,
        name: str,
        feed: Feed[T],
        apply: Callable[[Connection, list[Numbered[T]]], Awaitable[None]],
        on_page: Callable[[], None],
    ) -> None:
        self._name, self._feed, self._apply, self._on_page = name, feed, apply, on_page
        self.position = 0
        self.failures: list[tuple[str, int, str]] = []

    async def catch_up(self, db: Connection) -> None:
        head = await feeds.head(db, self._feed)
        while self.position < head and (page := await feeds.read_payloads(db, self._feed, self.position)):
            await apply_by_halves(db, self._feed, page, self._apply, self._note_failure)
            self.position = page[-1][0]
            self._on_page()

    async def hold(self, db: Connection) -> None:
        await db.execute(consumer.SQL["register"], self._name, self._feed.table)
        await consumer.lock(db, self._name)

    async def take_over(self, db: Connection) -> None:
        """Once this transaction commits, the consumer goes on from where the replay stopped."""
        await self.hold(db)
        await self.catch_up(db)
        await db.execute(SQL["forget_set_aside"], self._name)
        await db.executemany(consumer.SQL["set_aside"], self.failures)
        await consumer.move_to(db, self._name, self.position)

    async def _note_failure(self, position: int, error: Exception) -> None:
        self.failures.append((self._name, position, repr(error)))
