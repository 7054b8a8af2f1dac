"""Puts whole dictionaries in force and takes them away, each in one transaction and one version."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager

from msgspec import Struct

from qorgan_contracts.lexicon import LEXICON_CHANGES, LexiconChange
from qorgan_contracts.lexicon_admin import Import
from qorgan_contracts.problems import Problem
from qorgan_lexicon import shipped, store
from qorgan_lexicon.entries import Entry
from qorgan_lexicon.store import BULK_SECONDS, Published
from qorgan_runtime import feeds
from qorgan_runtime.actions import record_action
from qorgan_runtime.bus import encode
from qorgan_runtime.database import Connection, Database, Pool, statements

SQL = statements("qorgan_lexicon", "imports")
SHIPPED = 0
_WORDS_A_COPY = 10_000


class Dictionary(Struct, frozen=True):
    source: str
    file: str
    entries: Mapping[str, Entry]

    @property
    def meanings(self) -> int:
        return sum(len(entry.senses) for entry in self.entries.values())

    def digest(self) -> str:
        """Of what it says, however the file was saved."""
        digest = hashlib.sha256()
        for word in sorted(self.entries):
            digest.update(encode(self.entries[word]))
        return digest.hexdigest()


@asynccontextmanager
async def _bulk(pool: Pool, *, keep: bool = True) -> AsyncIterator[Connection]:
    """One at a time. Edits of single words wait only for its last step, which takes `store.lock`."""
    async with pool.acquire() as db, db.transaction():
        await db.execute("SET LOCAL idle_in_transaction_session_timeout = '60s'; SET LOCAL work_mem = '32MB'")
        await store.lock(db, "lexicon.imports")
        await db.execute("SAVEPOINT untouched")
        yield db
        if not keep:
            await db.execute("ROLLBACK TO untouched")


async def load_shipped(pool: Pool) -> None:
    """Reads the shipped files only if they are not what was last loaded."""
    digest = shipped.digest()
    if await pool.fetchval(SQL["shipped_digest"]) == digest:
        return
    dictionary = Dictionary("Qorgan", "", await asyncio.to_thread(shipped.shipped_entries))
    async with _bulk(pool) as db:
        loaded = await db.fetchval(SQL["shipped_digest"])
        if loaded != digest:
            reason = "An upgrade of the shipped lexicon" if loaded else "The shipped lexicon"
            change = LexiconChange("qorgan", reason, f"shipped data {digest[:12]}")
            await _put(db, SHIPPED, dictionary, digest, [SHIPPED], change)


async def add(
    pool: Pool,
    dictionary: Dictionary,
    operator: str,
    reason: str,
    on_progress: Callable[[int], None],
    *,
    replace: bool,
    dry_run: bool,
) -> tuple[int, Published | None]:
    """Returns the import's id, and no version if the same is already in force under that source."""
    digest = dictionary.digest()
    async with _bulk(pool, keep=not dry_run) as db:
        in_force = {row["digest"]: row["id"] for row in await db.fetch(SQL["in_force"], dictionary.source)}
        if digest in in_force and not (replace and len(in_force) > 1):
            return in_force[digest], None
        id = await db.fetchval(SQL["next_id"])
        replaced = list(in_force.values()) if replace else []
        change = LexiconChange(operator, reason, f"import {id}: {dictionary.source}")
        published = await _put(db, id, dictionary, digest, replaced, change, on_progress)
        await db.execute(SQL["mark_reverted"], replaced, published.version)
        await record_action(db, operator, "import_words", change.summary, reason)
        return id, published


async def revert(pool: Pool, id: int, operator: str, reason: str) -> Import:
    async with _bulk(pool) as db:
        found = await listed(db, id)
        if not found:
            raise Problem(404, "not_found", f"There is no import {id}.")
        if found[0].reverted_in is None:
            change = LexiconChange(operator, reason, f"import {id} reverted: {found[0].source}")
            published = await _publish(db, change, await _take(db, [id]))
            await db.execute(SQL["mark_reverted"], [id], published.version)
            await record_action(db, operator, "revert_import", change.summary, reason)
        return (await listed(db, id))[0]


async def listed(db: Database, id: int | None = None) -> list[Import]:
    return [Import(*row) for row in await db.fetch(SQL["imports"], id)]


async def _take(db: Connection, ids: Sequence[int]) -> list[str]:
    """Deletes the entries of some imports, and returns their words."""
    return await db.fetchval(SQL["take_entries"], ids, timeout=BULK_SECONDS) if ids else []


async def _put(
    db: Connection,
    id: int,
    dictionary: Dictionary,
    digest: str,
    replaced: Sequence[int],
    change: LexiconChange,
    on_progress: Callable[[int], None] = lambda _: None,
) -> Published:
    taken = await _take(db, replaced)
    entries = dictionary.entries
    words = sorted(entries)
    for first in range(0, len(words), _WORDS_A_COPY):
        page = [(word, entries[word]) for word in words[first : first + _WORDS_A_COPY]]
        rows = [(word, id, e.standing, bool(e.senses), encode(e).decode()) for word, e in page]
        await db.copy_records_to_table("entries", schema_name="lexicon", records=rows, timeout=BULK_SECONDS)
        on_progress(first + len(rows))
    published = await _publish(db, change, [*words, *(word for word in taken if word not in entries)])
    counts = len(entries), dictionary.meanings
    source, file = dictionary.source, dictionary.file
    await db.execute(SQL["record"], id, source, file, digest, *counts, published.version)
    # Replicas page through the new standings at once, and need a plan that knows of them.
    await db.execute("ANALYZE lexicon.standings (version), lexicon.entries (import)", timeout=BULK_SECONDS)
    return published


async def _publish(db: Connection, change: LexiconChange, words: list[str]) -> Published:
    await store.lock(db)
    return await store.publish(db, await feeds.append(db, LEXICON_CHANGES, [change]), sorted(words))
