"""Reads what the lexicon service publishes. It need not be running."""

import asyncio
from collections.abc import Awaitable, Callable

from qorgan_contracts.lexicon import LEXICON_CHANGES
from qorgan_rules.lexicon import Lexicon
from qorgan_runtime import feeds
from qorgan_runtime.database import Database
from qorgan_runtime.service import Service

_PAGE = 5000
"""Rows taken in between two moves, so that a large import does not hold up play."""
_CHANGES = """
    SELECT version, word, standing FROM lexicon.standings
    WHERE (version, word) > ($1, $2) AND version <= $3 ORDER BY version, word LIMIT $4
"""
NO_LEXICON = Lexicon(0, {})


async def lexicon_at(db: Database, version: int, earlier: Lexicon = NO_LEXICON) -> Lexicon:
    """The lexicon as it stood at a version, reading only what changed since an earlier one."""
    standings = dict(earlier.standings)
    after = (earlier.version + 1, "")
    while rows := await db.fetch(_CHANGES, *after, version, _PAGE):
        standings.update((word, standing) for _, word, standing in rows)
        after = (rows[-1]["version"], rows[-1]["word"])
    return Lexicon(version, standings)


class LiveLexicon:
    """The active lexicon in this replica's memory."""

    def __init__(
        self, service: Service, on_change: Callable[[Lexicon], Awaitable[None]] | None = None
    ) -> None:
        self.current = NO_LEXICON
        self._service = service
        self._on_change = on_change
        self._refreshing = asyncio.Lock()

    async def start(self) -> None:
        """Returns once there is a lexicon, which on a first start the lexicon service is still loading."""
        await self.refresh()
        while self.current is NO_LEXICON:
            await asyncio.sleep(0.1)
            await self.refresh()
        await feeds.on_news(self._service, LEXICON_CHANGES, self.refresh)

    async def refresh(self) -> None:
        async with self._refreshing:
            version = await feeds.head(self._service.db, LEXICON_CHANGES)
            if version > self.current.version:
                lexicon = await lexicon_at(self._service.db, version, self.current)
                if self._on_change:
                    await self._on_change(lexicon)
                self.current = lexicon
