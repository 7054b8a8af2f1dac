"""Answers the lexicon's requests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg
from prometheus_client import Counter

from qorgan_contracts import lexicon_admin as admin
from qorgan_contracts.lexicon import LEXICON_CHANGES, LookUp, Word
from qorgan_contracts.problems import Problem
from qorgan_contracts.suggestions import (
    Approve,
    ListOwnSuggestions,
    QueueItem,
    Reject,
    Suggest,
    Suggestion,
    Suggestions,
)
from qorgan_lexicon import imports, store, suggestions
from qorgan_rules.alphabet import fold
from qorgan_runtime import feeds
from qorgan_runtime.database import Connection
from qorgan_runtime.service import Service

MEANINGS_IN_A_LIST = 3

LOOK_UPS = Counter("qorgan_lexicon_look_ups", "Look-ups, by whether the word is listed.", ["listed"])
SUGGESTED = Counter("qorgan_lexicon_suggestions", "Words suggested, by the answer given.", ["status"])
DECIDED = Counter("qorgan_lexicon_decisions", "Suggestions decided by administrators.", ["status"])


class Handlers:
    def __init__(self, service: Service) -> None:
        self._db, self._bus = service.db, service.bus
        # Writers that wait for an import must not take every connection from look-ups.
        self._editing, self._reverting = asyncio.Lock(), asyncio.Lock()

    @asynccontextmanager
    async def _change(self) -> AsyncIterator[Connection]:
        """Stops waiting for an import before the caller stops waiting, so as to say why."""
        try:
            async with self._editing, self._db.acquire() as db, db.transaction():
                await db.execute("SET LOCAL lock_timeout = '4s'")
                yield db
        except asyncpg.LockNotAvailableError:
            raise Problem(409, "lexicon_busy", "An import is being applied. Try again in a moment.") from None
        await feeds.wake(self._bus, LEXICON_CHANGES)

    async def look_up(self, request: LookUp) -> Word:
        listing = await store.listing(self._db, fold(request.word))
        LOOK_UPS.labels("yes" if listing.classes else "no").inc()
        return listing.shown()

    async def suggest(self, request: Suggest) -> Suggestion:
        suggestion = await suggestions.suggest(self._db, request)
        SUGGESTED.labels(suggestion.status).inc()
        return suggestion

    async def own_suggestions(self, request: ListOwnSuggestions) -> Suggestions:
        return Suggestions(await suggestions.own(self._db, request.players))

    async def decide(self, request: Approve | Reject) -> QueueItem:
        async with self._change() as db:
            if isinstance(request, Approve):
                notices = await suggestions.approve(db, request)
            else:
                notices = await suggestions.reject(db, request)
        await self._bus.notify(notices)
        [item] = await suggestions.items(self._db, [request.id])
        DECIDED.labels(item.status).inc()
        return item

    async def find_words(self, request: admin.FindWords) -> admin.Words:
        found = await store.beginning_with(self._db, fold(request.prefix), request.limit)
        return admin.Words([listing.shown(MEANINGS_IN_A_LIST) for listing in found])

    async def show_word(self, request: admin.ShowWord) -> admin.WordRecord:
        return await store.record(self._db, store.checked(request.word), request.version)

    async def edit_word(self, request: admin.EditWord) -> admin.WordRecord:
        async with self._change() as db:
            await store.edit_word(db, request.operator, request.word, request.edit)
        return await store.record(self._db, fold(request.word))

    async def versions(self, request: admin.ListVersions) -> admin.Versions:
        return admin.Versions(await store.versions(self._db, request.before, request.limit))

    async def imports(self, _: admin.ListImports) -> admin.Imports:
        return admin.Imports(await imports.listed(self._db))

    async def revert(self, request: admin.RevertImport) -> admin.Import:
        async with self._reverting:
            reverted = await imports.revert(self._db, request.id, request.operator, request.reason)
        await feeds.wake(self._bus, LEXICON_CHANGES)
        return reverted
