"""The queue of words and meanings that wait for an administrator."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qorgan_contracts.channels import Request
from qorgan_contracts.lexicon import SuggestionKind
from qorgan_contracts.lexicon_admin import Classes, Wordings
from qorgan_contracts.scalars import Id, Reason

Status = Literal["pending", "approved", "rejected"]
Note = Annotated[str, Meta(max_length=500)]


class SuggestionBody(Struct, frozen=True):
    word: Annotated[str, Meta(max_length=100)]
    note: Note | None = None


class MeaningReportBody(Struct, frozen=True):
    note: Note | None = None
    """Which meaning is wrong, and why."""


class Suggestion(Struct, frozen=True):
    """As the player who asked sees it."""

    id: str | None
    """Null when the word already plays."""
    status: Literal[Status, "playable"]
    word: str
    kind: SuggestionKind
    reason: str | None = None
    """The administrator's."""


class Suggestions(Struct, frozen=True):
    suggestions: list[Suggestion]
    """Newest first."""


class QueueItem(Struct, frozen=True):
    id: str
    kind: SuggestionKind
    word: str
    status: Status
    players: int
    """Those who asked or were refused, each counted once. The queue is ranked by this, then by `plays`."""
    asked: int
    refused: int
    plays: int
    """Matches in which a word with no meaning was seen."""
    notes: list[str]
    """The latest few."""
    opened_at: datetime
    decided_at: datetime | None
    decided_by: str | None
    reason: str | None
    classes: list[str]
    """What the word is listed as now. A word suggestion that has some is an appeal."""


class SuggestionQueue(Struct, frozen=True):
    items: list[QueueItem]
    total: int


class Approval(Struct, frozen=True, forbid_unknown_fields=True):
    """A word needs a class that plays. A missing or wrong meaning needs a meaning added or removed."""

    classes: Classes | None = None
    """Added to those that the word has."""
    add_meanings: Wordings = []
    remove_meanings: Wordings = []
    barred: bool | None = None
    reason: Reason = "Suggestion approved"


class Suggest(Request[Suggestion], tag="lexicon.suggest", frozen=True):
    player: str
    word: str
    note: str


class ReportMeaning(Request[Suggestion], tag="lexicon.report_meaning", frozen=True):
    player: str
    word: str
    note: str


class ListOwnSuggestions(Request[Suggestions], tag="lexicon.list_own_suggestions", frozen=True):
    players: list[str]
    """A player and their aliases."""


class ListSuggestions(Request[SuggestionQueue], tag="lexicon.list_suggestions", frozen=True):
    status: Status = "pending"
    kind: SuggestionKind | None = None
    offset: int = 0
    limit: int = 50


class Approve(Request[QueueItem], tag="lexicon.approve", frozen=True):
    operator: str
    id: Id
    approval: Approval


class Reject(Request[QueueItem], tag="lexicon.reject", frozen=True):
    operator: str
    id: Id
    reason: Reason
