"""Display names: one line of visible text, which cannot pass for one of our own labels."""

import re
import secrets
import unicodedata

from qorgan_contracts.players import LONGEST_NAME
from qorgan_contracts.problems import Problem

DELETED = "Жойылған ойыншы"
SIMULATED_MARK = "[демо]"
_RESERVED = {DELETED.casefold(), "оңай бот", "орташа бот", "қиын бот"}
# Hangul fillers and the empty Braille cell count as letters and symbols, but draw nothing.
_BLANKS = "\u115f\u1160\u2800"
_MOST_MARKS_IN_A_ROW = 2


def tidy(text: str) -> str:
    """Without control characters, direction overrides, towers of accents or spare spaces."""
    kept, marks = [], 0
    for character in " ".join(unicodedata.normalize("NFKC", text).split()):
        category = unicodedata.category(character)
        if category.startswith("C") or character in _BLANKS:
            continue
        marks = marks + 1 if category.startswith("M") else 0
        if marks <= _MOST_MARKS_IN_A_ROW:
            kept.append(character)
    return " ".join("".join(kept).split())


def _fault(name: str) -> str | None:
    if not any(character.isalnum() for character in name):
        return "A name needs a letter or a digit."
    if len(name) > LONGEST_NAME:
        return f"A name has at most {LONGEST_NAME} characters."
    if name.casefold() in _RESERVED or SIMULATED_MARK in name.casefold():
        return "That name is reserved."
    return None


def chosen(text: str, *, simulated: bool = False) -> str:
    name = tidy(text)
    if fault := _fault(name):
        raise Problem(422, "bad_name", fault)
    return f"{SIMULATED_MARK} {name}" if simulated else name


def from_telegram(text: str) -> str:
    """Never a reason to refuse a sign-in."""
    name = tidy(text)[:LONGEST_NAME].rstrip()
    return _numbered("Ойыншы") if _fault(name) else name


def for_guest() -> str:
    return _numbered("Қонақ")


def is_given(guest_name: str) -> bool:
    """Whether a guest still has the name that we made up."""
    return re.fullmatch(r"Қонақ \d{4}", guest_name) is not None


def _numbered(word: str) -> str:
    return f"{word} {1000 + secrets.randbelow(9000)}"
