"""Words, and the versions of the lexicon."""

from enum import IntFlag
from typing import Literal

from msgspec import Struct

from qorgan_contracts.channels import Feed, Request

PlayableClass = Literal["noun", "adjective", "numeral", "adverb", "ideophone", "interjection"]
WordClass = Literal[PlayableClass, "verb", "pronoun", "function", "proper", "abbreviation", "inflected"]
Language = Literal["kk", "ru", "en"]
SuggestionKind = Literal["word", "missing_meaning", "wrong_meaning"]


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
    summary: str = ""
    """What was done, as in "қала: barred"."""


LEXICON_CHANGES = Feed("lexicon.changes", LexiconChange, "Every version of the lexicon.")


class Meaning(Struct, frozen=True):
    text: str
    language: str
    source: str
    """For a model-written meaning it says so, in the meaning's language."""
    word_class: str | None = None
    translation: bool = False
    model_written: bool = False


class Source(Struct, frozen=True):
    """Who lists a word and gives its classes."""

    name: str
    model_labelled: bool = False


class Word(Struct, frozen=True):
    word: str
    """As a dictionary spells it, which may be with ё."""
    playable: bool
    classes: list[str]
    meanings: list[Meaning]
    """Administrators' first, then imported ones, then the model-written."""
    sources: list[Source]
    folded: str
    """As a board spells it."""
    common: bool
    barred: bool
    """People may play it. Bots, boards and reviews leave it out."""
    retired: bool


class LookUp(Request[Word], tag="lexicon.look_up", frozen=True):
    word: str


class SuggestionDecided(Struct, tag="suggestion_decided", frozen=True):
    word: str
    approved: bool
    id: str
    kind: SuggestionKind
    reason: str


LexiconNotice = SuggestionDecided
