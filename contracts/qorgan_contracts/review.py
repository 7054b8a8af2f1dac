"""The engine's opinion of finished matches."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from qorgan_contracts.channels import Request
from qorgan_contracts.scalars import Id, Seat

PATIENCE_SECONDS = 8.0
"""The longest that a request waits for the engine. The work goes on, and a later request gets its result."""
MOST_MATCHES = 20

Action = Literal["word", "pass", "timeout"]
Verdict = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
Share = Annotated[float, Meta(ge=0, le=1)]


class Option(Struct, frozen=True):
    """One way to spend a turn, and where it leads."""

    action: Action
    word: str | None
    """Null for a pass or a timeout, and for a played word that is marked offensive."""
    cells: tuple[int, ...]
    """In the word's order. Empty wherever `word` is null."""
    score: tuple[int, int]
    """By seat, afterwards."""
    chance: Share
    """The engine's estimate that the mover goes on to win."""


class TurnReview(Struct, frozen=True):
    turn: int
    seat: Seat
    owners: str
    """The board before the turn, as in a Match."""
    played: Option
    best: Option
    loss: Share
    """The chance of winning that the played option gave up."""
    verdict: Verdict


class Accuracy(Struct, frozen=True):
    """How close a player's words came to the engine's. Passes and timeouts are left out."""

    words: int
    best: int
    """Words that the engine rates no lower than its own."""
    rare: int
    """Words that are not marked common."""
    agreement: Share | None
    """`best` out of `words`."""
    mean_loss: Share | None


class Review(Struct, frozen=True):
    match: str
    turns: list[TurnReview]
    seats: tuple[Accuracy, Accuracy]


class ReviewMatch(Request[Review], tag="bot.review_match", frozen=True):
    match: Id


class MatchAccuracy(Struct, frozen=True):
    match: str
    seat: Seat
    accuracy: Accuracy


class Agreement(Struct, frozen=True):
    """A signal for a person to judge: it proves nothing by itself."""

    player: str
    total: Accuracy
    matches: list[MatchAccuracy]
    pending: list[str]
    """Matches that are not reviewed yet. Ask again to have them counted."""


class MeasureAgreement(Request[Agreement], tag="bot.measure_agreement", frozen=True):
    player: Id
    matches: Annotated[list[Id], Meta(max_length=MOST_MATCHES)]
    """Finished matches of that player's."""
