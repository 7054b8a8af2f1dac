"""Wiktionary's words as kaikki.org publishes them: a JSON record a line."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import msgspec
from msgspec import Struct

from qorgan_lexicon.readers import names
from qorgan_lexicon.readers.reading import Options, Reading, open_text, senses_of

_RECORDS_TO_TELL_THE_LANGUAGE = 200
_NOT_A_BASE_FORM = {"form-of", "misspelling", "abbreviation", "initialism", "acronym"}
_OFFENSIVE = {"vulgar", "offensive", "slur", "obscene"}


class _Sense(Struct):
    glosses: list[str] = []
    """From the widest to this sense's own."""
    tags: list[str] = []
    form_of: list[object] = []


class _Record(Struct):
    word: str
    pos: str
    lang_code: str = "kk"
    senses: list[_Sense] = []
    tags: list[str] = []


def read(path: Path, options: Options, reading: Reading) -> None:
    with open_text(path, options) as file:
        records = _records(file, reading)
        head = list(islice(records, _RECORDS_TO_TELL_THE_LANGUAGE))
        glosses = [gloss for _, record in head for sense in record.senses for gloss in sense.glosses]
        language = reading.language("The glosses", glosses, options)
        for line, record in chain(head, records):
            _take(line, record, language, reading)


def _records(file: Iterable[str], reading: Reading) -> Iterator[tuple[int, _Record]]:
    decode = msgspec.json.Decoder(_Record).decode
    for line, text in enumerate(file, 1):
        if text := text.removeprefix("\ufeff").strip():
            try:
                yield line, decode(text)
            except msgspec.ValidationError:
                reading.skip(line, "not a record of a word", text)
            except msgspec.DecodeError, RecursionError:
                reading.skip(line, "not JSON: a kaikki file has one whole record a line", text)


def _take(line: int, record: _Record, language: str, reading: Reading) -> None:
    classes = names.classes_named(record.pos)
    senses = [
        sense
        for sense in record.senses
        if not sense.form_of and _NOT_A_BASE_FORM.isdisjoint(sense.tags + record.tags)
    ]
    if record.lang_code != "kk":
        reading.skip(line, "not a Kazakh word", f"{record.word} ({record.lang_code})")
    elif not classes:
        reading.skip(line, "unknown word class", f"{record.word}: {record.pos}")
    elif record.senses and not senses:
        reading.skip(line, "only a form of another word", record.word)
    else:
        glosses = [sense.glosses[-1] for sense in senses if sense.glosses]
        offensive = senses and all(_OFFENSIVE.intersection(sense.tags + record.tags) for sense in senses)
        meanings = senses_of(((gloss, language) for gloss in glosses), classes)
        reading.take(line, record.word, classes, meanings, ["offensive"] if offensive else [])
