"""The one append path."""

import asyncpg
import structlog

from qorgan_match.stream import Draft
from qorgan_rules.clock import SHORTEST_OUTAGE
from qorgan_runtime.bus import encode
from qorgan_runtime.database import DATABASE_AWAY, Database, statements

log = structlog.get_logger()
SQL = statements("qorgan_match", "store")


async def append(db: Database, drafts: list[Draft]) -> dict[str, str]:
    """Commits drafts of different matches. Returns those not written: each "lost" a race, or is "damaged"."""
    matches, seqs, payloads, hashes, signatures, leads, endings = _columns(drafts)
    try:
        if 1 in seqs or any(endings):
            lost = await db.fetch(SQL["append"], matches, seqs, payloads, hashes, signatures, leads, endings)
        else:
            lost = await db.fetch(SQL["append_turns"], matches, seqs, payloads, hashes)
    except DATABASE_AWAY:
        raise
    except asyncpg.PostgresError:
        if len(drafts) == 1:
            log.exception("cannot append", match=drafts[0].rows[0].match)
            return {drafts[0].rows[0].match: "damaged"}
        half = len(drafts) // 2
        return await append(db, drafts[:half]) | await append(db, drafts[half:])
    return {row["match_id"]: "lost" for row in lost}


def _columns(drafts: list[Draft]) -> list[tuple[object, ...]]:
    rows = [
        (
            row.match,
            row.seq,
            row.payload,
            row.hash,
            row.signature,
            row is draft.rows[0],
            encode(draft.ending).decode() if row.signature else None,
        )
        for draft in drafts
        for row in draft.rows
    ]
    return list(zip(*rows, strict=True))


async def beat(db: Database) -> None:
    await db.execute(SQL["beat"], SHORTEST_OUTAGE)
