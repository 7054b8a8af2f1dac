"""Reads whole matches from the move log in bulk: one value a match costs far less than one an entry."""

from collections.abc import Sequence

from qorgan_contracts.matches import Ending
from qorgan_runtime.database import Database

_TRANSCRIPTS = r"""
    SELECT (
        SELECT textsend(string_agg(payload, E'\n'))
        FROM (
            -- The limit keeps the planner on the key's order, and off a sort.
            SELECT payload FROM match.log WHERE match_id = ended.id AND seq <= last ORDER BY seq LIMIT last
        ) AS log
    )
    FROM unnest($1::uuid[], $2::int[]) AS ended (id, last)
"""


async def transcripts(db: Database, endings: Sequence[Ending]) -> list[bytes]:
    """For each ending, its match's entries up to it, one JSON object a line."""
    rows = await db.fetch(_TRANSCRIPTS, [e.match for e in endings], [e.seq for e in endings])
    return [row[0] or b"" for row in rows]
