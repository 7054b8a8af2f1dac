"""The queue: what players ask for, and what administrators decide."""

from collections.abc import Sequence
from typing import cast

from qorgan_contracts.frames import Notice
from qorgan_contracts.lexicon import SuggestionDecided, SuggestionKind, WordClass
from qorgan_contracts.lexicon_admin import WordEdit
from qorgan_contracts.problems import Problem, refusal
from qorgan_contracts.suggestions import (
    Approval,
    Approve,
    ListSuggestions,
    QueueItem,
    Reject,
    ReportMeaning,
    Status,
    Suggest,
    Suggestion,
    SuggestionQueue,
)
from qorgan_lexicon import store
from qorgan_lexicon.entries import PLAYABLE_CLASSES, tidy
from qorgan_lexicon.listing import Listing
from qorgan_rules.alphabet import fold
from qorgan_rules.decide import SHORTEST_WORD
from qorgan_runtime.actions import record_action
from qorgan_runtime.database import Connection, Database, statements

SQL = statements("qorgan_lexicon", "suggestions")
MOST_PENDING_A_PLAYER = 200
MOST_PENDING_OF_A_KIND = 20_000

Notices = list[tuple[str, Notice]]


async def suggest(db: Database, request: Suggest) -> Suggestion:
    word = store.checked(request.word)
    if len(word) < SHORTEST_WORD:
        raise refusal("too_short")
    if (await store.listing(db, word)).playable:
        return Suggestion(None, "playable", word, "word")
    if rejected := await db.fetchrow(SQL["rejected_for"], word, request.player):
        return Suggestion(*rejected)
    return await _ask(db, word, "word", request.player, request.note)


async def report_meaning(db: Database, request: ReportMeaning) -> Suggestion:
    listing = await store.listing(db, fold(request.word))
    listed = listing.shown().meanings or any(entry.senses for _, entry in listing.entries)
    kind: SuggestionKind = "wrong_meaning" if listed else "missing_meaning"
    return await _ask(db, listing.word, kind, request.player, request.note)


async def _ask(db: Database, word: str, kind: SuggestionKind, player: str, note: str) -> Suggestion:
    [(own, everybodys)] = await db.fetch(SQL["room"], word, kind, player)
    if own >= MOST_PENDING_A_PLAYER or everybodys >= MOST_PENDING_OF_A_KIND:
        raise Problem(429, "too_many_suggestions", "Too many suggestions wait for review. Try again later.")
    return Suggestion(await db.fetchval(SQL["ask"], word, kind, player, tidy(note)), "pending", word, kind)


async def own(db: Database, players: Sequence[str]) -> list[Suggestion]:
    return [Suggestion(*row) for row in await db.fetch(SQL["own"], players)]


async def queue(db: Database, request: ListSuggestions) -> SuggestionQueue:
    ranked = await db.fetch(SQL["ranked"], request.status, request.kind, request.offset, request.limit)
    total = await db.fetchval(SQL["count"], request.status, request.kind)
    return SuggestionQueue(await items(db, [row["id"] for row in ranked]), total)


async def items(db: Database, ids: Sequence[str]) -> list[QueueItem]:
    rows = await db.fetch(SQL["items"], ids)
    listings = await store.listings(db, [row["word"] for row in rows])
    return [QueueItem(**row, classes=listing.classes) for row, listing in zip(rows, listings, strict=True)]


async def approve(db: Connection, request: Approve) -> Notices:
    await store.lock(db)
    word, kind = await _pending(db, request.id)
    edit = _edit_for(request.approval, kind, await store.listing(db, word))
    await store.edit_word(db, request.operator, word, edit)
    await record_action(db, request.operator, "approve_suggestion", word, edit.reason)
    return await close(db, [request.id], "approved", request.operator, edit.reason)


def _edit_for(approval: Approval, kind: SuggestionKind, listing: Listing) -> WordEdit:
    classes = cast(list[WordClass], [*listing.classes, *(approval.classes or ())])
    if kind == "word" and PLAYABLE_CLASSES.isdisjoint(classes):
        raise Problem(422, "class_needed", f"Give a class that plays: {', '.join(sorted(PLAYABLE_CLASSES))}.")
    if kind != "word" and not approval.add_meanings and not approval.remove_meanings:
        raise Problem(422, "meaning_needed", "Give a meaning to add, or one to remove.")
    return WordEdit(
        approval.reason,
        classes if kind == "word" or approval.classes else None,
        approval.add_meanings,
        approval.remove_meanings,
        retired=False if kind == "word" else None,
        barred=approval.barred,
    )


async def reject(db: Connection, request: Reject) -> Notices:
    word, _ = await _pending(db, request.id)
    await record_action(db, request.operator, "reject_suggestion", word, request.reason)
    return await close(db, [request.id], "rejected", request.operator, request.reason)


async def _pending(db: Connection, id: str) -> tuple[str, SuggestionKind]:
    item = await db.fetchrow(SQL["lock_item"], id)
    if item is None:
        raise Problem(404, "not_found", "There is no such suggestion.")
    if item["status"] != "pending":
        raise Problem(409, "already_decided", f"That suggestion has been {item['status']}.")
    return item["word"], item["kind"]


async def close(db: Connection, ids: Sequence[str], status: Status, operator: str, reason: str) -> Notices:
    """Returns what to tell those who asked, once it is committed."""
    closed = [row["id"] for row in await db.fetch(SQL["close"], ids, status, operator, reason)]
    return [(player, SuggestionDecided(*told)) for player, *told in await db.fetch(SQL["askers"], closed)]
