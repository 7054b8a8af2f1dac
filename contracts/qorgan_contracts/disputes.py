"""The operator's view of a match: finding it, replaying it and voiding it."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qorgan_contracts.audit import Audit
from qorgan_contracts.matches import Result
from qorgan_contracts.players import Player
from qorgan_contracts.rating import MatchRating, VoidEffect
from qorgan_contracts.scalars import Level, Mode, Reason, Seat

SIDE_RECORDS_KEPT_FOR = timedelta(days=90)

Moment = Annotated[datetime, Meta(tz=True)]

StepKind = Literal[
    "match_started",
    "word_played",
    "turn_passed",
    "turn_timed_out",
    "player_resigned",
    "clock_extended",
    "match_finished",
    "match_voided",
    "refused",
    "connected",
    "disconnected",
]


class FoundMatch(Struct, frozen=True):
    id: str
    mode: Mode
    players: tuple[Player, Player]
    started_at: datetime
    ended_at: datetime | None = None
    """Null while it is open."""
    score: tuple[int, int] | None = None
    result: Result | None = None
    voided: bool = False


class Found(Struct, frozen=True):
    matches: list[FoundMatch]
    """The first page begins with the newest open matches. Those that are over follow, newest first."""
    next: str | None
    """The `cursor` of the next page."""
    warning: str | None = None
    """Why the list may be incomplete."""


class Step(Struct, frozen=True):
    """An event or a side record, with the board as it left it."""

    kind: StepKind
    at: datetime
    """When the server received it."""
    seq: int
    """The event's own, or for a side record that of the event before it: 0 before the start."""
    turn: int
    seat: Seat | None
    text: str
    """What happened, as a sentence."""
    seconds_left: float | None
    """On the turn's clock; negative past the deadline. A late move is measured against its own turn."""
    lexicon: int
    """The version that judged a word, and for other steps the last one seen."""
    word: str | None
    cells: tuple[int, ...]
    code: str | None
    """Why an attempt was refused."""
    owners: str
    protected: list[int]
    score: tuple[int, int]


class Replay(Struct, frozen=True):
    id: str
    mode: Mode
    bot: Level | None
    letters: str
    players: tuple[Player, Player]
    turn_seconds: int | None
    result: Result | None
    voided: bool
    steps: list[Step]
    """They stop before the first bad event, if the audit finds one."""
    rating: MatchRating | None
    """Null if the log is damaged."""
    audit: Audit
    warnings: list[str]
    """What the timeline lacks."""


class VoidBody(Struct, frozen=True, forbid_unknown_fields=True):
    """Only a dry run needs no reason. A void is for ever, so a misspelt field is an error."""

    reason: Reason | None = None
    dry_run: bool = False


class VoidWindowBody(VoidBody, frozen=True, kw_only=True):
    """The matches that had an event or a running clock from `since` up to `until`."""

    since: Moment
    until: Moment
    mode: Mode | None = None


class NotVoided(Struct, frozen=True):
    match: str
    code: str
    detail: str


class Voiding(Struct, frozen=True):
    dry_run: bool
    matches: list[str]
    """Those voided, or in a dry run those that would be."""
    ratings: VoidEffect | None
    """Null if the rating service did not answer. It applies the voids when it is back."""
    failed: list[NotVoided] = []
