"""Reads operators' files: tables, word lists, Wiktionary's kaikki JSONL and Apertium dictionaries."""

import csv
import zlib
from collections.abc import Callable
from gzip import BadGzipFile
from pathlib import Path

from qorgan_lexicon.readers import dix, kaikki, sheets
from qorgan_lexicon.readers.reading import Options, Reading, unreadable

FORMATS: dict[str, Callable[[Path, Options, Reading], None]] = {
    "table": sheets.read_text,
    "xlsx": sheets.read_workbook,
    "kaikki": kaikki.read,
    "dix": dix.read,
}
_BY_SUFFIX = {".xlsx": "xlsx", ".xlsm": "xlsx", ".jsonl": "kaikki", ".json": "kaikki", ".dix": "dix"}
_OTHER_PROGRAMS = (".xls", ".ods", ".numbers", ".doc", ".docx", ".pdf", ".zip")


def read(path: Path, options: Options, reading: Reading) -> None:
    """Raises a `Problem` that names the cause if the file as a whole cannot be read."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in _OTHER_PROGRAMS and not options.format:
        raise unreadable(f"A {suffix} file cannot be read. Save it as .xlsx, or as CSV in UTF-8.")
    try:
        FORMATS[options.format or _BY_SUFFIX.get(suffix, "table")](path, options, reading)
    except UnicodeError:
        raise unreadable(
            f"{path.name} is not {options.encoding} text. Save it as UTF-8, or name its encoding, "
            "as in --encoding kz1048, cp1251 or utf-16."
        ) from None
    except (BadGzipFile, EOFError, zlib.error, csv.Error) as error:
        raise unreadable(f"{path.name} is damaged: {error}.") from None
    reading.finish()
