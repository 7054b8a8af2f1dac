"""Reads words and their history, and makes versions."""

from collections.abc import Sequence

from asyncpg import Record
from msgspec import Struct

from qorgan_contracts.lexicon import LEXICON_CHANGES, LexiconChange
from qorgan_contracts.lexicon_admin import LexiconSummary, Version, WordChange, WordEdit, WordRecord
from qorgan_contracts.problems import Problem
from qorgan_lexicon.entries import OFFENSIVE, PLAYABLE, Entry, fault_of
from qorgan_lexicon.listing import Listing, Ruling, describe
from qorgan_rules.alphabet import fold, spelling
from qorgan_runtime import feeds
from qorgan_runtime.actions import record_action
from qorgan_runtime.bus import decoder, encode
from qorgan_runtime.database import Connection, Database, statements

SQL = statements("qorgan_lexicon", "store")
BULK_SECONDS = 600
"""For statements that handle a whole dictionary, or wait for one that does."""
LONGEST_HISTORY = 200


class Published(Struct, frozen=True):
    version: int
    gained: int
    """Words that became playable."""
    lost: int


def checked(text: str) -> str:
    """Typed text as a folded word."""
    word = fold(text)
    if fault := fault_of(word):
        raise Problem(422, "not_a_word", f"That is {fault}.")
    return word


async def listing(db: Database, word: str) -> Listing:
    [row] = await db.fetch(SQL["listing"], word)
    return _listing(row)


async def listings(db: Database, words: Sequence[str]) -> list[Listing]:
    return [_listing(row) for row in await db.fetch(SQL["listings"], words)]


def _listing(row: Record) -> Listing:
    word, standing, ruling, sources, payloads = row
    entries = zip(sources or (), map(decoder(Entry), payloads or ()), strict=True)
    return Listing(word, standing or 0, decoder(Ruling)(ruling or "{}"), list(entries))


async def beginning_with(db: Database, prefix: str, limit: int) -> list[Listing]:
    words = [row["word"] for row in await db.fetch(SQL["beginning_with"], prefix, limit)]
    return [found for found in await listings(db, words) if found.classes]


async def lock(db: Connection, name: str = "lexicon.versions") -> None:
    """Held to the commit. A version is made from the one before it, so its writers take turns."""
    await db.execute(SQL["lock"], name, timeout=BULK_SECONDS)


async def publish(db: Connection, version: int, words: Sequence[str]) -> Published:
    """Writes the standing of each of these words that its entries and ruling have changed."""
    [(gained, lost)] = await db.fetch(SQL["publish"], version, words, timeout=BULK_SECONDS)
    return Published(version, gained, lost)


async def edit_word(db: Connection, operator: str, text: str, edit: WordEdit) -> None:
    word = checked(text)
    await lock(db)
    before = await listing(db, word)
    ruling = before.edited(spelling(text), edit)
    if ruling == before.ruling:
        return
    change = LexiconChange(operator, edit.reason, f"{word}: {describe(before.ruling, ruling)}")
    version = await feeds.append(db, LEXICON_CHANGES, [change])
    payload = encode(ruling).decode()
    await db.execute(SQL["rule"], word, version, *ruling.masks(word), bool(ruling.senses), payload)
    await publish(db, version, [word])
    await record_action(db, operator, "edit_word", change.summary, edit.reason)


async def record(db: Database, word: str, version: int | None = None) -> WordRecord:
    latest = await feeds.head(db, LEXICON_CHANGES)
    version = version or latest
    if version > latest:
        raise Problem(404, "unknown_version", f"The latest version of the lexicon is {latest}.")
    history = [
        WordChange(number, at, *_said(payload), bool(bits & PLAYABLE), bool(bits & OFFENSIVE))
        for number, at, payload, bits in await db.fetch(SQL["history"], word, version, LONGEST_HISTORY)
    ]
    now = await listing(db, word)
    playable = bool(history) and history[0].playable
    return WordRecord(word, version, playable, history, now.shown() if now.classes else None)


async def versions(db: Database, before: int | None, limit: int) -> list[Version]:
    rows = await db.fetch(SQL["versions"], before, limit)
    return [Version(number, at, *_said(payload)) for number, at, payload in rows]


def _said(payload: str) -> tuple[str, str, str]:
    change = decoder(LexiconChange)(payload)
    return change.author, change.reason, change.summary


async def summary(db: Database) -> LexiconSummary:
    [row] = await db.fetch(SQL["summary"])
    return LexiconSummary(*row)


async def words_being(db: Database, standing: int) -> list[str]:
    words: list[str] = await db.fetchval(SQL["words_being"], standing)
    return words
