"""The move log. What is stored here stays readable for ever: a new field needs a default."""

from datetime import datetime

from msgspec import Struct

from qorgan_contracts.scalars import EndReason, Level, Mode, Seat


class MatchSetup(Struct, frozen=True, omit_defaults=True):
    mode: Mode
    players: tuple[str, str]
    letters: str
    turn_seconds: int | None
    seed: int
    """With the lexicon version, it gives the board."""
    lexicon: int
    bot: Level | None = None
    queued: tuple[float, float] | None = None
    """Seconds that each seat waited in the rated queue."""
    rematch_of: str | None = None


class MatchStarted(MatchSetup, tag="match_started", frozen=True, kw_only=True):
    deadline: datetime | None


class WordPlayed(Struct, tag="word_played", frozen=True, gc=False):
    """`turn` is the turn that this event finishes, from 0. `deadline` is that of the next turn."""

    seat: Seat
    turn: int
    word: str
    cells: tuple[int, ...]
    lexicon: int
    deadline: datetime | None


class TurnPassed(Struct, tag="turn_passed", frozen=True):
    seat: Seat
    turn: int
    deadline: datetime | None


class TurnTimedOut(Struct, tag="turn_timed_out", frozen=True):
    seat: Seat
    turn: int
    deadline: datetime | None


class PlayerResigned(Struct, tag="player_resigned", frozen=True):
    seat: Seat


class Outage(Struct, frozen=True):
    """A span in which the platform could not take moves, or an operator had paused the clocks."""

    number: int
    began: datetime
    ended: datetime


class ClockExtended(Struct, tag="clock_extended", frozen=True):
    turn: int
    deadline: datetime
    outage: Outage


class MatchFinished(Struct, tag="match_finished", frozen=True):
    winner: Seat | None
    reason: EndReason
    score: tuple[int, int]


class MatchVoided(Struct, tag="match_voided", frozen=True):
    operator: str
    reason: str


Event = (
    MatchStarted
    | WordPlayed
    | TurnPassed
    | TurnTimedOut
    | PlayerResigned
    | ClockExtended
    | MatchFinished
    | MatchVoided
)


class Entry(Struct, tag="event", frozen=True, omit_defaults=True, gc=False):
    """An event in its place in a match. The same bytes are hashed, stored, published and sent to sockets."""

    match: str
    seq: int
    at: datetime
    event: Event
    id: str | None = None
    """The command that caused it."""
    by: str | None = None
    """The player who sent that command."""
    hash: str | None = None
    """Stored beside the payload that it covers. Sockets get it and the signature on an ending or void."""
    signature: str | None = None


class EntryHead(Struct, frozen=True, gc=False):
    """As much of an entry as routing it takes."""

    match: str
    seq: int
    id: str = ""
    by: str = ""
    hash: str | None = None
