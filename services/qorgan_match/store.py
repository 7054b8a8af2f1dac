"""The one append path."""

from operator import attrgetter

import asyncpg
import structlog

from qorgan_match.stream import Draft
from qorgan_rules.clock import SHORTEST_OUTAGE
from qorgan_runtime import move_log
from qorgan_runtime.bus import encode
from qorgan_runtime.database import DATABASE_AWAY, Database, statements

log = structlog.get_logger()
SQL = statements("qorgan_match", "store")
# Postgres takes longer to set up this statement than to insert a few rows, so plain turns do without it.
_WITH_STARTS_AND_ENDINGS = SQL["append_with_starts_and_endings"].replace("{append}", SQL["append"])


async def append(db: Database, drafts: list[Draft]) -> dict[str, str]:
    """Commits drafts of different matches. Returns those not written: each "lost" a race, or is "damaged".

    A race is rare, so it may fail the whole statement. ON CONFLICT would make every row dearer.
    """
    if not drafts:
        return {}
    try:
        await _insert(db, drafts)
    except DATABASE_AWAY:
        raise
    except asyncpg.PostgresError:
        known = {draft.stream.match: draft.stream.seq for draft in drafts}
        if lost := dict.fromkeys(await move_log.grown(db, known), "lost"):
            return lost | await append(db, [draft for draft in drafts if draft.stream.match not in lost])
        if len(drafts) == 1:
            log.exception("cannot append", match=drafts[0].stream.match)
            return {drafts[0].stream.match: "damaged"}
        half = len(drafts) // 2
        return await append(db, drafts[:half]) | await append(db, drafts[half:])
    return {}


async def _insert(db: Database, drafts: list[Draft]) -> None:
    """In the order of the log's key, so that two replicas cannot deadlock."""
    lines, starts, endings = bytearray(), [], {}
    for draft in sorted(drafts, key=attrgetter("stream.match")):
        for row in draft.rows:
            signature = row.signature.hex() if row.signature else ""
            lines += f"\n{row.match}\t{row.seq}\t{row.hash.hex()}\t{signature}\t".encode()
            lines += row.payload
            if row.seq == 1:
                starts.append(row.payload.decode())
        if draft.ending:
            endings[draft.stream.match] = encode(draft.ending).decode()
    del lines[0]  # The first line break.
    if starts or endings:
        await db.execute(_WITH_STARTS_AND_ENDINGS, lines, starts, list(endings), list(endings.values()))
    else:
        await db.execute(SQL["append"], lines)


async def beat(db: Database) -> None:
    await db.execute(SQL["beat"], SHORTEST_OUTAGE)
