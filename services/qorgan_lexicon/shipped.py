"""The default lexicon, combined from the files in `data/` as the README there describes."""

import hashlib
from collections.abc import Iterator
from importlib.resources import files

from qorgan_lexicon.entries import PLAYABLE_CLASSES, Entry, Sense
from qorgan_rules.alphabet import is_kazakh
from qorgan_rules.lexicon import Lexicon

FILES = {
    "apertium": "apertium/apertium-lemmas.tsv",
    "corrections": "corrections.tsv",
    "hunspell": "hunspell/hunspell-lemmas.tsv",
    "additions": "additions.tsv",
    "marks": "marks.tsv",
    "meanings": "meanings.tsv",
}
LONGEST_CORE_WORD = 6
"""Longer words of Apertium's bilingual file are too often bookish to count as common."""
_PACKAGE = files("qorgan_lexicon")


def digest() -> str:
    """Changes with the files, and with the code that combines them."""
    paths = ["shipped.py", "entries.py", *(f"data/{path}" for path in FILES.values())]
    return hashlib.sha256(b"".join(_PACKAGE.joinpath(path).read_bytes() for path in paths)).hexdigest()


def lines(name: str) -> list[str]:
    return _PACKAGE.joinpath(f"data/{FILES[name]}").read_text("utf-8").splitlines()[1:]


def rows(name: str) -> Iterator[tuple[str, str, list[str]]]:
    """The folded word, its spelling and the other columns, for words that a board could spell."""
    for line in lines(name):
        word, *columns = line.split("\t")
        if is_kazakh(spelling := word.lower()):
            yield spelling.replace("ё", "е"), spelling, columns


def shipped_entries() -> dict[str, Entry]:
    entries = _classified()
    for word, _, (word_class, *texts) in rows("meanings"):
        if entry := entries.get(word):
            for language, text in zip(("kk", "ru", "en"), texts, strict=True):
                if text:
                    entry.explain(Sense(text, language, word_class))
    for word, entry in entries.items():
        entry.common = entry.common and len(word) <= LONGEST_CORE_WORD and entry.defined
    for word, _, (mark,) in rows("marks"):
        if entry := entries.get(word):
            entry.common |= mark == "common"
            entry.offensive |= mark == "offensive"
    return entries


def shipped_lexicon() -> Lexicon:
    """What a new installation plays with, read with no database."""
    return Lexicon(1, {word: entry.standing for word, entry in shipped_entries().items()})


def _classified() -> dict[str, Entry]:
    """Here `common` means only that the word is `core`."""
    entries: dict[str, Entry] = {}
    corrected = {word for word, _, _ in rows("corrections")}
    for origin in ("apertium", "corrections", "hunspell", "additions"):
        for word, spelling, (word_class, *core) in rows(origin):
            entry = entries.get(word) or entries.setdefault(word, Entry(spelling))
            entry.common |= core == ["1"] and word_class in PLAYABLE_CLASSES
            replaced = origin == "apertium" and word in corrected and word_class in PLAYABLE_CLASSES
            if not replaced and word_class != "misspelt":
                entry.add(spelling, word_class)
                if origin not in entry.origins:
                    entry.origins += (origin,)
    return {word: entry for word, entry in entries.items() if entry.classes}
