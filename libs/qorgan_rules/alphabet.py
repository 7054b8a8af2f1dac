"""The Kazakh alphabet, and the one spelling under which a word is known to the game."""

import re
import unicodedata

ALPHABET = "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя"
BOARD_LETTERS = ALPHABET.replace("ё", "")

# Mapped before lower-casing: Latin H mimics Н while h mimics һ, and Y mimics Ү while y mimics у.
_LOOK_ALIKES = str.maketrans(
    "aceopxyhik" "ABCEHIKMOPTXY" "əƏǝɵƟθѳӄӊӈëË",
    "асеорхуһік" "АВСЕНІКМОРТХҮ" "әӘәөӨөөқңңёЁ",
)  # fmt: skip
_WORD = re.compile(f"[{ALPHABET}]+")
_ORDER = {ord(letter): place for place, letter in enumerate(ALPHABET)}


def spelling(text: str) -> str:
    """Typed text as a dictionary would print it: lower case, composed, with no look-alikes."""
    return unicodedata.normalize("NFC", text.strip().translate(_LOOK_ALIKES).lower())


def fold(text: str) -> str:
    """Typed text as a board would spell it: Ё equals Е."""
    return spelling(text).replace("ё", "е")


def is_kazakh(word: str) -> bool:
    return _WORD.fullmatch(word) is not None


def alphabetical(word: str) -> str:
    """A sort key: code points put ё and the nine Kazakh letters after я."""
    return word.translate(_ORDER)
