"""Audits the log a page at a time, so that memory does not grow with it."""

from collections.abc import Sequence
from uuid import UUID

from qorgan_audit import store
from qorgan_audit.audit import audit
from qorgan_audit.evidence import Background
from qorgan_audit.store import SQL
from qorgan_contracts.audit import Audit, Finding, LogAudit
from qorgan_runtime.database import Database, Pool

FIRST_ID, LAST_ID = str(UUID(int=0)), str(UUID(int=2**128 - 1))


async def audit_match(pool: Pool, keys: Sequence[str], match: str) -> Audit:
    evidence = await store.evidence_of(pool, match)
    return audit(evidence, await store.background(pool, store.words_in(evidence.rows)), keys)


async def page_end(db: Database, first: str, events: int) -> str:
    """The last id of a page that begins at `first` and has about that many events."""
    last: str | None = await db.fetchval(SQL["page_end"], first, events)
    return last or LAST_ID


async def page_bounds(db: Database, events: int) -> list[tuple[str, str]]:
    """Ranges that cover every id between them."""
    bounds = []
    first: str | None = FIRST_ID
    while first:
        last = await page_end(db, first, events)
        bounds.append((first, last))
        first = _id_after(last)
    return bounds


def _id_after(last: str) -> str | None:
    return None if last == LAST_ID else str(UUID(int=UUID(last).int + 1))


async def audit_page(
    pool: Pool, keys: Sequence[str], first: str, last: str, known: Background | None = None
) -> LogAudit:
    """`known` saves reading the words of each page."""
    matches = await store.evidence_between(pool, first, last)
    background = known or await store.background(pool, store.words_in(r for m in matches for r in m.rows))
    audits = [audit(evidence, background, keys) for evidence in matches]
    if known and (doubted := [place for place, result in enumerate(audits) if result.finding]):
        # These may rest on a word or an outage that is newer than `known`.
        fresh = await store.background(pool, store.words_in(r for d in doubted for r in matches[d].rows))
        for place in doubted:
            audits[place] = audit(matches[place], fresh, keys)
    findings = [result.finding for result in audits if result.finding]
    if last == LAST_ID:
        findings += await _lost_endings(pool)
    still_open = sum(result.state == "open" for result in audits)
    return LogAudit(
        len(audits), still_open, sum(result.events for result in audits), findings, _id_after(last)
    )


async def count_events(db: Database) -> int:
    events: int = await db.fetchval(SQL["count_events"])
    return events


async def _lost_endings(db: Database) -> list[Finding]:
    [(present, numbered)] = await db.fetch(SQL["count_endings"])
    reason = f"{numbered} endings were numbered, but {present} are there: a match or a void has been removed."
    return [] if present == numbered else [Finding(None, None, "records_differ", reason)]
