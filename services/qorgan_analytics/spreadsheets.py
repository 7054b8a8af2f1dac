"""CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Iterable
from datetime import datetime

# Where a spreadsheet could begin a cell: many split at a semicolon or a tab, whatever the quotes say.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@－＝＋＠])""")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def csv_line(values: Iterable[object]) -> str:
    """RFC 4180, with an apostrophe before any text that a spreadsheet would run."""
    return ",".join(map(_cell, values)) + "\r\n"


def _cell(value: object) -> str:
    if isinstance(value, str):
        text = _FORMULA.sub(r"\1'", value)
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
    if isinstance(value, datetime):
        return value.isoformat(timespec="microseconds").replace("+00:00", "Z")
    return "" if value is None else str(value).lower()
