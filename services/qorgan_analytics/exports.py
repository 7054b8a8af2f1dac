"""Exports of the views in `reports`, a part at a time, so that a slow reader holds nothing here."""

from collections.abc import Callable
from typing import NamedTuple

from qorgan_analytics import cursors
from qorgan_analytics.spreadsheets import csv_line
from qorgan_contracts.analytics import Dataset, ExportPart, ReadExport
from qorgan_runtime.bus import encode
from qorgan_runtime.database import Pool, statements

SQL = statements("qorgan_analytics", "exports")

ROWS_A_PART = 500
_CHARACTERS_A_PART = 300_000
"""Encoded, a part stays under the bus's 1 MiB even when its matches ran to a thousand words."""


class _Order(NamedTuple):
    time: str
    key: str
    read_key: Callable[[str], object]
    before_all: object


_ORDERS: dict[Dataset, _Order] = {
    "matches": _Order("ended_at", "match_id", cursors.match_id, cursors.NO_MATCH),
    "rating_changes": _Order("at", "position", int, 0),
}


async def read(pool: Pool, request: ReadExport) -> ExportPart:
    query, order = SQL[request.dataset], _ORDERS[request.dataset]
    since, until = cursors.span(request.since, request.until)
    after = cursors.read(request.cursor, order.read_key) if request.cursor else (since, order.before_all)
    rows = await pool.fetch(query, *after, until, ROWS_A_PART)

    text = await _header(pool, query) if request.format == "csv" and not request.cursor else ""
    for count, row in enumerate(rows, 1):
        text += csv_line(row) if request.format == "csv" else encode(dict(row)).decode() + "\n"
        if count == ROWS_A_PART or len(text) > _CHARACTERS_A_PART:
            return ExportPart(text, count, cursors.make(row[order.time], row[order.key]))
    return ExportPart(text, len(rows), None)


async def _header(pool: Pool, query: str) -> str:
    async with pool.acquire() as db:
        return csv_line(column.name for column in (await db.prepare(query)).get_attributes())
