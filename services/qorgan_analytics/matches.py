"""Follows the endings: one row for each match that is over."""

from collections.abc import Sequence

from qorgan_analytics.summary import Summary, summarise
from qorgan_contracts.matches import Ending
from qorgan_runtime.database import Connection, statements
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.transcripts import transcripts

CONSUMER = "analytics.matches"
SQL = statements("qorgan_analytics", "matches")
_RECORD = SQL["record"].format(rows=SQL["rows"])


async def apply(db: Connection, page: list[Numbered[Ending]]) -> None:
    # Of a finish and its void in one page, the void says all.
    endings = list({numbered.item.match: numbered.item for numbered in page}.values())
    summaries = list(map(summarise, endings, await transcripts(db, endings)))
    await db.execute(_RECORD, *columns(summaries))


def columns(summaries: Sequence[Summary]) -> "zip[tuple[object, ...]]":
    return zip(*summaries, strict=True)
