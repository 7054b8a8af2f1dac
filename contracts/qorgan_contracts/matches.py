"""What the match service publishes, and the views of a match."""

from datetime import datetime

from msgspec import Struct

from qorgan_contracts.channels import Feed, Topic
from qorgan_contracts.events import Entry
from qorgan_contracts.players import Player
from qorgan_contracts.scalars import Cells, CommandId, EndReason, Level, Mode, Seat

# Committed entries, one JSON object a line. The last token says who besides the gateways needs them, so
# that no other service wakes for an ordinary move.
ALL_ENTRIES = "match.entries.*"
BOT_ENTRIES = "match.entries.bot"
UNTIMED_ENTRIES = "match.entries.untimed"
TIMED_ENTRIES = "match.entries.timed"


class Result(Struct, frozen=True):
    winner: Seat | None
    reason: EndReason


class Course(Struct, frozen=True, omit_defaults=True):
    """How a match went."""

    started_at: datetime
    turns: int
    words: str
    """In the order of play, with spaces between."""
    score: tuple[int, int]
    bot: Level | None = None
    queued: tuple[float, float] | None = None


class Ending(Struct, tag="ending", frozen=True, omit_defaults=True):
    """A match finished or was voided. A void of a finished match is a second ending."""

    match: str
    seq: int
    at: datetime
    mode: Mode
    players: tuple[str, str]
    result: Result | None
    words: int
    hash: str
    voided: bool = False
    trace: str | None = None
    course: Course | None = None
    """Of a finish, so that services need not read its log. The public feed leaves it out."""


class OpenMatch(Struct, frozen=True):
    match: str
    mode: Mode
    players: tuple[str, str]
    turn_seconds: int | None
    started_at: datetime


class RefusedAttempt(Struct, tag="refused_attempt", frozen=True):
    match: str
    id: str
    player: str
    seat: Seat
    turn: int
    """The match's turn at that moment, whichever the command named."""
    at: datetime
    command: str
    code: str
    word: str | None
    cells: tuple[int, ...]
    lexicon: int


class SocketChange(Struct, tag="socket_change", frozen=True):
    player: str
    at: datetime
    connected: bool


ENDINGS = Feed("match.endings", Ending, "Endings and voids, in the order in which they are rated.")
CLOCKS_STARTED = Topic("match.clocks_started", list[str], "The ids of timed matches that have just started.")
REFUSED_ATTEMPTS = Topic("match.refused_attempts", list[RefusedAttempt], "Refused attempts, once recorded.")
SOCKET_CHANGES = Topic("match.socket_changes", list[SocketChange], "Players' connects and disconnects.")


class PlayedWord(Struct, frozen=True):
    word: str
    seat: Seat
    turn: int
    cells: tuple[int, ...]


class Match(Struct, frozen=True):
    id: str
    mode: Mode
    bot: Level | None
    seq: int
    letters: str
    owners: str
    protected: list[int]
    players: tuple[Player, Player]
    turn: int
    to_move: Seat | None
    turn_seconds: int | None
    deadline: datetime | None
    now: datetime
    score: tuple[int, int]
    words: list[PlayedWord]
    last_turn_passed: bool
    """If so, a pass or a timeout ends the match."""
    timeouts: tuple[int, int]
    """Each seat's timeouts in a row. The third forfeits."""
    voided: bool
    result: Result | None
    hash: str


class Events(Struct, frozen=True):
    events: list[Entry]


class MoveBody(Struct, frozen=True):
    id: CommandId
    turn: int
    cells: Cells


class PassBody(Struct, frozen=True):
    id: CommandId
    turn: int


class ResignBody(Struct, frozen=True):
    id: CommandId
