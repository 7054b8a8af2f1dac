"""What one source says of one word, and what follows from it for the game."""

import re
import unicodedata
from typing import get_args

from msgspec import Struct

from qorgan_contracts.lexicon import PlayableClass, Standing
from qorgan_rules.alphabet import is_kazakh
from qorgan_rules.cells import CELLS
from qorgan_rules.decide import SHORTEST_WORD

PLAYABLE_CLASSES = frozenset(get_args(PlayableClass))
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")

# Plain integers, as arithmetic on flags is slow enough to show in a large import.
KNOWN, PLAYABLE, COMMON, OFFENSIVE = map(
    int, (Standing.KNOWN, Standing.PLAYABLE, Standing.COMMON, Standing.OFFENSIVE)
)


def fault_of(word: str) -> str | None:
    """Why no board could spell a folded word."""
    if not is_kazakh(word):
        return "not one word in Kazakh letters"
    return f"longer than {CELLS} letters" if len(word) > CELLS else None


def tidy(text: str) -> str:
    """Composed, on one line, with single spaces and no control characters."""
    return unicodedata.normalize(
        "NFC", " ".join((text if text.isprintable() else _CONTROL.sub(" ", text)).split())
    )


class Sense(Struct, frozen=True, array_like=True, gc=False):
    text: str
    language: str
    word_class: str | None = None


class Entry(Struct, gc=False, omit_defaults=True):
    """One with no classes only explains a word that another source lists."""

    spelling: str
    classes: tuple[str, ...] = ()
    senses: tuple[Sense, ...] = ()
    common: bool = False
    offensive: bool = False
    origins: tuple[str, ...] = ()
    """Which of the shipped files gave the classes."""

    def add(self, spelling: str, word_class: str | None) -> None:
        if "ё" in spelling:
            self.spelling = spelling
        if word_class and word_class not in self.classes:
            self.classes += (word_class,)

    def explain(self, sense: Sense) -> None:
        if sense not in self.senses:
            self.senses += (sense,)

    @property
    def playable(self) -> bool:
        return len(self.spelling) >= SHORTEST_WORD and not PLAYABLE_CLASSES.isdisjoint(self.classes)

    @property
    def defined(self) -> bool:
        return any(sense.language == "kk" for sense in self.senses)

    @property
    def standing(self) -> int:
        if not self.playable:
            return KNOWN * bool(self.classes) | OFFENSIVE * self.offensive
        return KNOWN | PLAYABLE | (OFFENSIVE if self.offensive else COMMON * self.common)
