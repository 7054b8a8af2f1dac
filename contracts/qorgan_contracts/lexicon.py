"""Words, and the versions of the lexicon."""

from enum import IntFlag
from typing import Literal

from msgspec import Struct

from qorgan_contracts.channels import Feed, Request

PlayableClass = Literal["noun", "adjective", "numeral", "adverb", "ideophone", "interjection"]


class Standing(IntFlag):
    """What the game needs to know of a word, as published in `lexicon.standings`. Zero is an unknown word."""

    KNOWN = 1
    PLAYABLE = 2
    COMMON = 4
    OFFENSIVE = 8


class LexiconChange(Struct, tag="lexicon_change", frozen=True):
    """Its position in the feed is the version that it made."""

    author: str
    reason: str


LEXICON_CHANGES = Feed("lexicon.changes", LexiconChange, "Every version of the lexicon.")


class Meaning(Struct, frozen=True):
    text: str
    language: str
    source: str


class Word(Struct, frozen=True):
    word: str
    playable: bool
    classes: list[str]
    meanings: list[Meaning]


class LookUp(Request[Word], tag="lexicon.look_up", frozen=True):
    word: str


class SuggestionDecided(Struct, tag="suggestion_decided", frozen=True):
    word: str
    approved: bool


LexiconNotice = SuggestionDecided
