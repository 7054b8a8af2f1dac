"""Wiktionary's words as kaikki.org publishes them: a JSON record a line."""

from pathlib import Path

import msgspec
from msgspec import Struct

from qorgan_lexicon.readers import names
from qorgan_lexicon.readers.reading import Options, Reading, open_text, senses_of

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
    decode = msgspec.json.Decoder(_Record).decode
    with open_text(path, options) as file:
        for line, text in enumerate(file, 1):
            if text := text.removeprefix("\ufeff").strip():
                try:
                    record = decode(text)
                except msgspec.ValidationError:
                    reading.skip(line, "not a record of a word", text)
                except (msgspec.DecodeError, RecursionError):
                    reading.skip(line, "not JSON: a kaikki file has one whole record a line", text)
                else:
                    _take(line, record, options, reading)


def _take(line: int, record: _Record, options: Options, reading: Reading) -> None:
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
        language = options.language or names.language_of(glosses)
        offensive = senses and all(_OFFENSIVE.intersection(sense.tags + record.tags) for sense in senses)
        meanings = senses_of(((gloss, language) for gloss in glosses), classes)
        reading.take(line, record.word, classes, meanings, ["offensive"] if offensive else [])
