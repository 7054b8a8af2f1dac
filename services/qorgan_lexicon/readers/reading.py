"""What every reader shares: the options, and the entries and skipped rows that it gathers."""

import gzip
import re
from collections.abc import Callable, Container, Iterable, Sequence
from pathlib import Path
from typing import TextIO

from msgspec import Struct

from qorgan_contracts.lexicon_admin import LONGEST_MEANING
from qorgan_contracts.problems import Problem
from qorgan_lexicon.entries import Entry, Sense, fault_of, tidy
from qorgan_lexicon.listing import MOST_MEANINGS
from qorgan_lexicon.readers import names
from qorgan_rules.alphabet import spelling
from qorgan_rules.decide import SHORTEST_WORD

LANGUAGES = {"kk": "Kazakh", "ru": "Russian", "en": "English"}
_ROWS_A_REPORT = 2000
# Byte-order marks, zero-width spaces, soft hyphens and the stress marks that dictionaries print.
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\u0301]")


class Options(Struct, frozen=True):
    format: str | None = None
    encoding: str = "utf-8"
    word_class: str | None = None
    """For rows that name none."""
    language: str | None = None
    """Of meanings whose file does not say."""
    sheet: str | None = None


class Skipped(Struct, frozen=True, gc=False):
    line: int
    reason: str
    text: str


def unreadable(detail: str) -> Problem:
    return Problem(422, "unreadable_file", detail)


def open_text(path: Path, options: Options) -> TextIO:
    if path.suffix.lower() == ".gz":
        return gzip.open(path, "rt", encoding=options.encoding, newline="")
    return path.open(encoding=options.encoding, newline="")


def visible(text: str) -> str:
    return _UNSEEN.sub("", text).strip()


class Reading:
    def __init__(self, listed: Container[str], on_progress: Callable[[int], None] = lambda _: None) -> None:
        self.entries: dict[str, Entry] = {}
        self.skipped: list[Skipped] = []
        self.notes: list[str] = []
        """What was assumed about the file."""
        self.rows = 0
        self.unlisted_reason = "not in the lexicon, and no class is given: add a class column or --class"
        self._listed = listed
        self._on_progress = on_progress
        self._classless: list[tuple[int, str]] = []

    def language(self, what: str, texts: Sequence[str], options: Options) -> str:
        """The language of some meanings. Where it has to be told from their letters, the report says so."""
        language = options.language or names.language_of(texts)
        if texts and not options.language:
            self.notes.append(f"{what}: read as {LANGUAGES[language]}. --language changes that.")
        return language

    def skip(self, line: int, reason: str, text: str) -> None:
        self._count()
        self.skipped.append(Skipped(line, reason, text[:80]))

    def take(
        self, line: int, text: str, classes: Sequence[str], senses: Sequence[Sense], marks: Iterable[str] = ()
    ) -> None:
        spelt = spelling(visible(text))
        word = spelt.replace("ё", "е")
        entry = self.entries.get(word) or Entry(spelt)
        if fault := _fault_of_row(word, entry, senses):
            return self.skip(line, fault, text)
        self._count()
        self.entries[word] = entry
        if not classes and word not in self._listed:
            self._classless.append((line, word))
        for word_class in classes or (None,):
            entry.add(spelt, word_class)
        for sense in senses:
            entry.explain(sense)
        for mark in marks:
            entry.common |= mark == "common"
            entry.offensive |= mark == "offensive"
        return None

    def finish(self) -> None:
        """Only now is it known which rows explain a word that neither the lexicon nor this file lists."""
        unlisted = [(line, word) for line, word in self._classless if not self.entries[word].classes]
        for line, word in unlisted:
            self.skipped.append(Skipped(line, self.unlisted_reason, word))
            self.entries.pop(word, None)
        self.skipped.sort(key=lambda skipped: skipped.line)
        self._on_progress(self.rows)

    def _count(self) -> None:
        self.rows += 1
        if self.rows % _ROWS_A_REPORT == 0:
            self._on_progress(self.rows)


def _fault_of_row(word: str, entry: Entry, senses: Sequence[Sense]) -> str | None:
    if not word:
        return "no word"
    if any(len(sense.text) > LONGEST_MEANING for sense in senses):
        return f"a meaning is longer than {LONGEST_MEANING} characters"
    if len(entry.senses) + len(senses) > MOST_MEANINGS:
        return f"the word has more than {MOST_MEANINGS} meanings"
    return fault_of(word) or (f"shorter than {SHORTEST_WORD} letters" if len(word) < SHORTEST_WORD else None)


def senses_of(texts: Iterable[tuple[str, str]], classes: Sequence[str]) -> list[Sense]:
    """From texts with their languages. A cell with no letter or digit, such as a dash, says nothing."""
    word_class = classes[0] if len(classes) == 1 else None
    return [
        Sense(tidy(text), language, word_class) for text, language in texts if any(map(str.isalnum, text))
    ]
