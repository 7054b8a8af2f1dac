"""Counts the words that the lexicon refused. They are news on the bus, and not in the move log."""

import asyncio
from collections import deque

from prometheus_client import Counter

from qorgan_contracts.analytics import RefusedWord
from qorgan_contracts.matches import RefusedAttempt
from qorgan_runtime.database import Database, Pool, statements

SQL = statements("qorgan_analytics", "refused_words")

MOST_WORDS = 50_000
_MOST_WAITING = 50_000
_GATHER_SECONDS = 1.0
_OF_THE_LEXICON = ("unknown_word", "wrong_word_class")

COUNTED = Counter("qorgan_analytics_refused_words", "Refusals by the lexicon that were counted.")


class Refusals:
    def __init__(self, db: Pool) -> None:
        self._db = db
        self._waiting: deque[RefusedAttempt] = deque(maxlen=_MOST_WAITING)
        self.heard = asyncio.Event()

    async def hear(self, attempts: list[RefusedAttempt]) -> None:
        self._waiting.extend(attempt for attempt in attempts if attempt.code in _OF_THE_LEXICON)
        self.heard.set()

    async def store_and_rest(self) -> None:
        await self.store()
        await asyncio.sleep(_GATHER_SECONDS)

    async def store(self) -> None:
        if not self._waiting:
            return
        # Taken only once there is a connection, so that they wait while Postgres is away.
        async with self._db.acquire() as db:
            rows = [(attempt.word, attempt.code, attempt.at) for attempt in self._waiting]
            self._waiting.clear()
            if rows:
                await db.execute(SQL["add"], *zip(*rows, strict=True))
                COUNTED.inc(len(rows))


async def trim(db: Database, keep: int = MOST_WORDS) -> None:
    """Players can make up words without end, so the least refused are forgotten."""
    await db.execute(SQL["trim"], keep)


async def most_refused(db: Database, limit: int) -> list[RefusedWord]:
    return [RefusedWord(*row) for row in await db.fetch(SQL["most_refused"], limit)]
