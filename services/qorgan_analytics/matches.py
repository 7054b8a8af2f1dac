"""Follows the endings: one row for each match that is over."""

from qorgan_analytics.summary import Summary, summarise, summarise_log
from qorgan_analytics.transcripts import transcripts
from qorgan_contracts.matches import Ending
from qorgan_runtime.database import Connection, statements
from qorgan_runtime.feeds import Numbered

CONSUMER = "analytics.matches"
SQL = statements("qorgan_analytics", "matches")
_RECORD = SQL["record"].format(rows=SQL["rows"])


async def apply(db: Connection, page: list[Numbered[Ending]]) -> None:
    endings = latest(page)
    rows = [summarise(ending, ending.course) for ending in endings if ending.course]
    rows += await from_log(db, [ending for ending in endings if not ending.course])
    await db.execute(_RECORD, *zip(*rows, strict=True))


def latest(page: list[Numbered[Ending]]) -> list[Ending]:
    """Of a finish and its void in one page, the void says all."""
    return list({numbered.item.match: numbered.item for numbered in page}.values())


async def from_log(db: Connection, endings: list[Ending]) -> list[Summary]:
    return list(map(summarise_log, endings, await transcripts(db, endings), strict=True)) if endings else []
