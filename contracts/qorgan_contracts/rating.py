"""Ratings, their history and the leaderboard."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qorgan_contracts.channels import Feed, Request
from qorgan_contracts.players import Player
from qorgan_contracts.scalars import Id

PROVISIONAL_DEVIATION = 110
LARGEST_PAGE = 100
LARGEST_OFFSET = 10_000_000
CURSOR_PATTERN = r"^[0-9]{1,18}-[0-9]{1,9}$"
MOST_VOIDS_A_PREVIEW = 20_000

Cause = Literal["match", "void", "late", "rebuild"]
"""A match, or a correction: for a void, for a match that was rated after later ones, or by a rebuild."""
Unrated = Literal["bot_match", "friendly_match", "no_word_played", "voided"]


class Rating(Struct, frozen=True, gc=False):
    """Glicko-2, as of the player's last rated match."""

    value: float
    deviation: float
    volatility: float
    games: int
    provisional: bool


NEWCOMER = Rating(1500.0, 500.0, 0.09, 0, provisional=True)


class Profile(Struct, frozen=True):
    id: str
    name: str
    rating: Rating | None
    """Null until a rated match has counted."""


class RatingChanged(Struct, tag="rating_changed", frozen=True, gc=False):
    """`after.games` is 0 if every match of the player has been voided: they have no rating again."""

    player: str
    cause: Cause
    match: str | None
    """The match that was rated or voided, which may be that of an earlier opponent. Null for a rebuild."""
    at: datetime
    before: Rating
    after: Rating
    change: float


RatingNotice = RatingChanged
RATING_CHANGES = Feed("rating.changes", RatingChanged, "Each change of a rating, corrections included.")


class SeatRating(Struct, frozen=True):
    player: str
    before: Rating
    after: Rating
    change: float


class MatchRating(Struct, frozen=True):
    match: str
    status: Literal["in_play", "pending", "rated", "unrated"]
    detail: str
    reason: Unrated | None = None
    """Why the match changes no rating."""
    players: tuple[SeatRating, SeatRating] | None = None
    """By seat, once rated."""
    recomputed: bool = False
    """A correction has changed these numbers since the players first saw them."""


class HistoryEntry(Struct, frozen=True):
    cause: Cause
    match: str | None
    at: datetime
    before: float
    after: float
    change: float
    opponent: Player | None
    outcome: Literal["win", "loss", "draw"] | None
    voided: bool
    """This match was voided later, and a correction took its change back."""


class RatingHistory(Struct, frozen=True):
    """Newest first. 1500 plus every `change` is the current rating."""

    entries: list[HistoryEntry]
    next: str | None


class ReadRatingHistory(Request[RatingHistory], tag="rating.history", frozen=True):
    player: Id
    limit: Annotated[int, Meta(ge=1, le=LARGEST_PAGE)] = 50
    cursor: Annotated[str, Meta(pattern=CURSOR_PATTERN)] | None = None


class Place(Struct, frozen=True):
    rank: int
    id: str
    name: str
    rating: Rating
    established: bool
    """The rating is certain enough to be listed ahead of all that are not."""


class Leaderboard(Struct, frozen=True):
    players: list[Place]
    total: int
    me: Place | None


class ReadLeaderboard(Request[Leaderboard], tag="rating.leaderboard", frozen=True):
    offset: Annotated[int, Meta(ge=0, le=LARGEST_OFFSET)] = 0
    limit: Annotated[int, Meta(ge=1, le=LARGEST_PAGE)] = 50
    player: Id | None = None


class RatingMove(Struct, frozen=True):
    player: Player
    before: Rating
    after: Rating
    change: float
    played: bool
    """The player had a seat in one of the matches, and is not just a later opponent."""


class VoidEffect(Struct, frozen=True):
    rated_matches: int
    """How many of the matches count towards ratings now."""
    later_matches: int
    """How many other matches would be rated again."""
    players: int
    moves: list[RatingMove]
    """At most 200: the matches' own players first, then the largest moves."""


class PreviewVoid(Request[VoidEffect], tag="rating.preview_void", frozen=True):
    """It changes nothing. Its time grows with the matches rated since the oldest of these: allow a minute."""

    matches: Annotated[list[Id], Meta(max_length=MOST_VOIDS_A_PREVIEW)]
