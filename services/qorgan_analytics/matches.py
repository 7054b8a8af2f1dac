"""Follows the endings: one row for each match that is over."""

from collections.abc import Iterable

from qorgan_analytics.summary import summarise
from qorgan_contracts.matches import Ending
from qorgan_runtime.database import Connection, statements
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.transcripts import transcripts

CONSUMER = "analytics.matches"
SQL = statements("qorgan_analytics", "matches")
_RECORD = SQL["record"].format(rows=SQL["rows"])


async def apply(db: Connection, page: list[Numbered[Ending]]) -> None:
    await db.execute(_RECORD, *await columns(db, page))


async def columns(db: Connection, page: list[Numbered[Ending]]) -> Iterable[tuple[object, ...]]:
    """The page's matches, as the parameters of the statement `rows`."""
    # Of a finish and its void in one page, the void says all.
    endings = list({numbered.item.match: numbered.item for numbered in page}.values())
    return zip(*map(summarise, endings, await transcripts(db, endings)), strict=True)
