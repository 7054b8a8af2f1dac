"""How administrators read and change the lexicon."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from qorgan_contracts.channels import Request
from qorgan_contracts.lexicon import Language, Word, WordClass
from qorgan_contracts.scalars import Reason

LONGEST_MEANING = 1000

Classes = Annotated[list[WordClass], Meta(min_length=1, max_length=12)]


class Wording(Struct, frozen=True):
    text: Annotated[str, Meta(max_length=LONGEST_MEANING, pattern=r"\S")]
    language: Language = "kk"


Wordings = Annotated[list[Wording], Meta(max_length=20)]


class WordEdit(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    reason: Reason
    classes: Classes | None = None
    """All of the word's classes. Giving them adds a word that is not listed."""
    add_meanings: Wordings = []
    remove_meanings: Wordings = []
    """Of any source. To correct a meaning, remove it and add another."""
    retired: bool | None = None
    """Nobody can play a retired word."""
    barred: bool | None = None
    """Only people can play a barred word."""
    common: bool | None = None


class Version(Struct, frozen=True):
    version: int
    at: datetime
    author: str
    reason: str
    summary: str


class Versions(Struct, frozen=True):
    versions: list[Version]
    """Newest first."""


class WordChange(Version, frozen=True):
    """A version that changed a word, and how it left it."""

    playable: bool
    barred: bool


class WordRecord(Struct, frozen=True):
    word: str
    version: int
    """The version asked about, or else the latest."""
    playable: bool
    """At that version."""
    history: list[WordChange]
    """Up to that version, newest first."""
    entry: Word | None
    """As it is now."""


class Words(Struct, frozen=True):
    words: list[Word]


class LexiconSummary(Struct, frozen=True):
    version: int
    playable: int
    explained: int
    """Playable words with a meaning."""
    common: int
    barred: int
    pending_suggestions: int


class Import(Struct, frozen=True):
    id: int
    source: str
    file: str
    words: int
    meanings: int
    version: int
    at: datetime
    author: str
    reverted_in: int | None
    """The version that reverted or replaced it."""


class Imports(Struct, frozen=True):
    imports: list[Import]
    """Newest first."""


class ReasonBody(Struct, frozen=True):
    reason: Reason


class Summarise(Request[LexiconSummary], tag="lexicon.summarise", frozen=True):
    pass


class FindWords(Request[Words], tag="lexicon.find_words", frozen=True):
    prefix: str
    limit: int


class ShowWord(Request[WordRecord], tag="lexicon.show_word", frozen=True):
    word: str
    version: int | None = None


class EditWord(Request[WordRecord], tag="lexicon.edit_word", frozen=True):
    operator: str
    word: str
    edit: WordEdit


class ListVersions(Request[Versions], tag="lexicon.list_versions", frozen=True):
    before: int | None
    limit: int


class ListImports(Request[Imports], tag="lexicon.list_imports", frozen=True):
    pass


class RevertImport(Request[Import], tag="lexicon.revert_import", frozen=True):
    operator: str
    id: int
    reason: Reason
