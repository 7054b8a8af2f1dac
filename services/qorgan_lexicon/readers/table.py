"""Finds a table's columns, and reads its rows."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from qorgan_lexicon.entries import fault_of
from qorgan_lexicon.readers import names
from qorgan_lexicon.readers.reading import LANGUAGES, Options, Reading, senses_of, unreadable, visible
from qorgan_rules.alphabet import fold

Row = tuple[int, Sequence[str]]
"""A line number and its cells."""
Columns = list[str | None]

HEAD_ROWS = 200
"""Enough to find the header under a title, and to tell the language of a column."""
_MEANINGS = ("meaning", "translation", *LANGUAGES)


def _headings(cells: Sequence[str]) -> Columns:
    columns = [names.column_named(cell) for cell in cells]
    if "word" not in columns and "kk" in columns:
        columns[columns.index("kk")] = "word"
    return columns


def _is_word(cell: str) -> bool:
    return not fault_of(fold(visible(cell)))


def layout(head: Sequence[Row]) -> tuple[int | None, Columns]:
    """The header's place among the rows, if there is one, and what each column holds."""
    class_places = [
        place
        for _, cells in head
        for place in range(1, len(cells))
        if names.classes_named(cells[place]) and _is_word(cells[place - 1])
    ]
    words_above = 0
    for place, (_, cells) in enumerate(head):
        columns = _headings(cells)
        # «сөз» is also a word: alone it heads a column only above the words, and with no class beside it.
        alone = not words_above and not any(map(names.classes_named, cells))
        if "word" in columns and (alone or (words_above < 3 and len(set(columns) - {None}) > 1)):
            return place, columns
        words_above += any(map(_is_word, cells))
    if 2 * len(class_places) >= len(head) > 0:
        width = max(len(cells) for _, cells in head)
        before = max(class_places, key=class_places.count) - 1
        return None, [*[None] * before, "word", "class", *["meaning"] * (width - before - 2)]
    return None, ["word"]


def read(rows: Iterator[Row], options: Options, reading: Reading) -> None:
    rows = ((line, cells) for line, cells in rows if any(map(visible, cells)))
    head = list(islice(rows, HEAD_ROWS))
    header, columns = layout(head)
    headings = head[header][1] if header is not None else [str(n + 1) for n in range(len(columns))]
    if header is not None:
        reading.notes.append(f"Line {head[header][0]} is the header.")
        head = head[header + 1 :]
        ignored = [name for name, column in zip(headings, columns, strict=True) if name and not column]
        reading.notes += [f"Column «{name}» is not read." for name in ignored]
    _check(columns, head, options, headed=header is not None)
    meanings = []
    for place, column in enumerate(columns):
        if column in LANGUAGES:
            meanings.append((place, column))
        elif column in _MEANINGS:
            language = reading.language(f"Column «{headings[place]}»", _texts(head, place), options)
            meanings.append((place, language))
    for line, cells in chain(head, rows):
        if any(map(visible, cells[len(columns) :])):
            reading.skip(line, "more cells than columns: put quotes around text with a separator", cells[0])
        elif cells != headings:
            _read_row(
                line, [*cells, *[""] * (len(columns) - len(cells))], columns, meanings, options, reading
            )


def _check(columns: Columns, head: Sequence[Row], options: Options, *, headed: bool) -> None:
    if not head:
        raise unreadable("The file has no rows.")
    if not headed and len(columns) == 1 and 2 * sum(any(cells[1:]) for _, cells in head) > len(head):
        raise unreadable("No header names a column of words. Call it «сөз», «слово» or «word».")
    if not options.word_class and not {"class", "mark", *_MEANINGS}.intersection(columns):
        raise unreadable("The file gives no word classes. Name one for all its words, as in --class noun.")
    for single in ("word", "class"):
        if columns.count(single) > 1:
            raise unreadable(f"More than one column could hold the {single}. Rename or remove the others.")


def _texts(head: Sequence[Row], place: int) -> list[str]:
    return [cells[place] for _, cells in head if len(cells) > place and cells[place].strip()]


def _read_row(
    line: int,
    cells: list[str],
    columns: Columns,
    meanings: list[tuple[int, str]],
    options: Options,
    reading: Reading,
) -> None:
    row = dict(zip(columns, cells, strict=False))
    classes = names.classes_named(row.get("class", ""))
    if classes is None:
        return reading.skip(line, "unknown word class", f"{row['word']}: {row['class']}")
    stated = row.get("language", "").strip()
    language = names.language_named(stated) if stated else None
    if stated and not language:
        return reading.skip(
            line, "the language is not Kazakh, Russian or English", f"{row['word']}: {stated}"
        )
    classes = classes or ((options.word_class,) if options.word_class else ())
    texts = (
        (cells[place], usual if columns[place] in LANGUAGES else language or usual)
        for place, usual in meanings
    )
    marks = names.marks_named(row.get("mark", ""))
    return reading.take(line, row["word"], classes, senses_of(texts, classes), marks)
