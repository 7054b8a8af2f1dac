"""Gets a table's rows out of CSV, TSV, a word list or a workbook."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

lazy import openpyxl

from qorgan_lexicon.readers import table
from qorgan_lexicon.readers.reading import Options, Reading, open_text, unreadable
from qorgan_lexicon.readers.table import Row

_SEPARATORS = "\t;,|"


def read_text(path: Path, options: Options, reading: Reading) -> None:
    with open_text(path, options) as file:
        head = list(islice(_lines(file), table.HEAD_ROWS))
        if any("\0" in line for line in head):
            raise UnicodeError
        separator = max(_SEPARATORS, key=lambda separator: _fit(head, separator))
        file.seek(0)
        split = _tab_separated if separator == "\t" else _quoted
        table.read(split(_lines(file), separator), options, reading)


def _lines(file: Iterable[str]) -> Iterator[str]:
    return (line.removeprefix("\ufeff") for line in file)


def _fit(head: list[str], separator: str) -> tuple[int, bool]:
    """How many columns a separator makes sense of, and then whether most lines have it."""
    rows = [row for row in enumerate(csv.reader(head, delimiter=separator)) if any(row[1])]
    header, columns = table.layout(rows)
    named = len(set(columns) - {None}) + (header is not None)
    return named, 2 * sum(len(cells) > 1 for _, cells in rows) > len(rows)


def _quoted(lines: Iterator[str], separator: str) -> Iterator[Row]:
    """Strict, or one stray quotation mark would swallow the rows after it."""
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise unreadable(f"Line {line} has a quotation mark out of place ({error}).") from None


def _tab_separated(lines: Iterator[str], separator: str) -> Iterator[Row]:
    """Spreadsheets quote cells as CSV does, and other programs write quotation marks as plain text."""
    held: list[str] = []
    line = 1
    for text in lines:
        held.append(text)
        try:
            [cells] = csv.reader(held, delimiter=separator, strict=True)
        except csv.Error:
            if len(held) < table.HEAD_ROWS and "".join(held).count('"') % 2:
                continue
            yield from _plain(held, line, separator)
        else:
            yield line, cells
        line += len(held)
        held.clear()
    yield from _plain(held, line, separator)


def _plain(lines: list[str], first: int, separator: str) -> Iterator[Row]:
    return enumerate(csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE), first)


def read_workbook(path: Path, options: Options, reading: Reading) -> None:
    try:
        with (
            path.open("rb") as file,
            closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            if options.sheet and options.sheet not in sheets:
                raise unreadable(f"There is no sheet «{options.sheet}». There are: {', '.join(sheets)}.")
            for sheet in sheets.values():
                sheet.reset_dimensions()  # Some programs state a size that would cut rows off.
            name = options.sheet or max(sheets, key=lambda name: _promise(sheets[name].values))
            if len(sheets) > 1:
                reading.notes.append(f"Only the sheet «{name}» is read; --sheet names another.")
            table.read(_cells(sheets[name].values), options, reading)
    except (BadZipFile, KeyError, ParseError) as error:
        raise unreadable(f"{path.name} is not an .xlsx workbook, or is damaged: {error}.") from None


def _cells(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    return enumerate((["" if value is None else str(value) for value in row] for row in rows), 1)


def _promise(rows: Iterable[Iterable[object]]) -> tuple[bool, bool]:
    """A sheet with a header is preferred to a cover sheet, and that to an empty one."""
    head = [row for row in islice(_cells(rows), table.HEAD_ROWS) if any(row[1])]
    return table.layout(head)[0] is not None, bool(head)
