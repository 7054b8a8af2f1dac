"""Histories, statistics, exports and the live feed."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qorgan_contracts.channels import Request
from qorgan_contracts.matches import Ending, Result
from qorgan_contracts.players import Player
from qorgan_contracts.rating import RatingChanged
from qorgan_contracts.scalars import EndReason, Id, Level, Mode

LARGEST_PAGE = 100
PageSize = Annotated[int, Meta(ge=1, le=LARGEST_PAGE)]
Cursor = Annotated[str, Meta(max_length=80, description="As an earlier answer gave it.")]


class MatchSummary(Struct, frozen=True):
    """A match that is over. Pairs are by seat. One that was voided while open has no result."""

    id: str
    mode: Mode
    bot: Level | None
    players: tuple[Player, Player]
    """A seat that a guest took before signing in shows the account."""
    started_at: datetime
    ended_at: datetime
    turns: int
    words: int
    score: tuple[int, int] | None
    result: Result | None
    voided: bool


class MatchPage(Struct, frozen=True):
    matches: list[MatchSummary]
    """Newest first."""
    next: str | None
    """The cursor of the following page, if there is one."""


class SearchMatches(Request[MatchPage], tag="analytics.search_matches", frozen=True):
    """The matches that are over and meet every condition given. `since` is inclusive and `until` is not."""

    player: Id | None = None
    word: Annotated[str, Meta(max_length=64)] | None = None
    mode: Mode | None = None
    since: datetime | None = None
    until: datetime | None = None
    cursor: Cursor | None = None
    limit: PageSize = 20


class Outcomes(Struct, frozen=True):
    played: int = 0
    won: int = 0
    lost: int = 0
    drawn: int = 0


class PlayerRecord(Struct, frozen=True):
    """Voided matches do not count."""

    player: Player
    total: Outcomes
    modes: dict[Mode, Outcomes]
    bots: dict[Level, Outcomes]


class GetRecord(Request[PlayerRecord], tag="analytics.get_record", frozen=True):
    player: Id


Period = Literal["hour", "day", "week", "month", "year"]
Step = Literal["minute", "hour", "day"]


class ByMode(Struct, frozen=True):
    all: int = 0
    bot: int = 0
    rated: int = 0
    friendly: int = 0


class Moment(Struct, frozen=True):
    """One step of time. A player who played in two modes counts once in `players.all`."""

    start: datetime
    matches: ByMode
    players: ByMode


class Bin(Struct, frozen=True):
    """A histogram's bar: from `low` up to but not including `high`, or with no upper end."""

    low: int
    high: int | None
    count: int


class Spread(Struct, frozen=True):
    count: int
    mean: float | None
    bins: list[Bin]


class WordCount(Struct, frozen=True):
    word: str
    count: int


class RefusedWord(WordCount, frozen=True):
    code: str
    """Why it was last refused: `unknown_word` or `wrong_word_class`."""


class Overview(Struct, frozen=True):
    """Ratings and words are of all time, and the rest of the period. Voided matches do not count."""

    period: Period
    step: Step
    matches: ByMode
    timeline: list[Moment]
    """Every step of the period in UTC, oldest first. The last is the current one."""
    queue_seconds: Spread
    match_turns: Spread
    match_seconds: Spread
    end_reasons: dict[EndReason, int]
    first_mover: dict[Mode, Outcomes]
    """How seat 0 fared."""
    bots: dict[Level, Outcomes]
    """How each bot fared."""
    ratings: Spread
    most_played: list[WordCount]
    most_refused: list[RefusedWord]


class GetOverview(Request[Overview], tag="analytics.get_overview", frozen=True):
    period: Period = "day"


class FarmingPair(Struct, frozen=True):
    """Two players whose rated matches keep ending almost at once. A signal for a person to judge."""

    players: tuple[Player, Player]
    matches: int
    """Their rated matches against each other in the last 30 days."""
    quick_wins: tuple[int, int]
    """How many of those each won almost at once."""
    last_at: datetime
    examples: list[str]
    """The ids of the latest quick wins."""


class FarmingPairs(Struct, frozen=True):
    pairs: list[FarmingPair]


class FindFarming(Request[FarmingPairs], tag="analytics.find_farming", frozen=True):
    """The pairs with the most quick wins first."""


Dataset = Literal["matches", "rating_changes"]
ExportFormat = Literal["csv", "ndjson"]


class ExportPart(Struct, frozen=True):
    text: str
    rows: int
    next: str | None


class ReadExport(Request[ExportPart], tag="analytics.read_export", frozen=True):
    """Whole lines of an export, oldest first. `since` is inclusive and `until` is not."""

    dataset: Dataset
    format: ExportFormat
    since: datetime | None = None
    until: datetime | None = None
    cursor: Cursor | None = None


LARGEST_FEED_PAGE = 500
LONGEST_WAIT_SECONDS = 10


class FeedItem(Struct, frozen=True):
    cursor: str
    """Where to resume once this item has been handled."""
    event: Ending | RatingChanged


class FeedPage(Struct, frozen=True):
    items: list[FeedItem]
    cursor: str


class ReadFeed(Request[FeedPage], tag="analytics.read_feed", frozen=True):
    """What follows a cursor. With none it begins at the first result ever, and with `now` after the last."""

    cursor: Cursor | None = None
    limit: Annotated[int, Meta(ge=1, le=LARGEST_FEED_PAGE)] = LARGEST_FEED_PAGE
    wait: Annotated[int, Meta(ge=0, le=LONGEST_WAIT_SECONDS)] = 0
    """How many seconds to wait for an item, if there is none yet."""
