"""A match at one moment, and how an event moves it on."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from qorgan_contracts.events import (
    ClockExtended,
    Entry,
    Event,
    MatchFinished,
    MatchStarted,
    MatchVoided,
    PlayerResigned,
    TurnPassed,
    TurnTimedOut,
    WordPlayed,
)
from qorgan_contracts.matches import Result
from qorgan_contracts.scalars import Seat
from qorgan_rules.cells import CELLS, capture, mask_of, protected

SEATS: tuple[Seat, Seat] = (0, 1)
_LATEST_LETTERS = 600


class State(Struct, frozen=True, gc=False):
    setup: MatchStarted
    deadline: datetime | None
    owned: tuple[int, int] = (0, 0)
    turn: int = 0
    played: str = " "
    """The latest words, each between spaces: immutable, yet cheap to extend and search."""
    played_earlier: Mapping[str, None] = {}
    """The words before those, in order, so that turn 1,000 costs no more than turn 10."""
    last_turn_passed: bool = False
    timeouts: tuple[int, int] = (0, 0)
    outage: int = 0
    """The last outage for which this turn was extended. The next may have begun within the same one."""
    result: Result | None = None
    voided: bool = False

    @property
    def over(self) -> bool:
        return self.result is not None or self.voided

    @property
    def to_move(self) -> Seat | None:
        return None if self.over else SEATS[self.turn & 1]

    @property
    def score(self) -> tuple[int, int]:
        return self.owned[0].bit_count(), self.owned[1].bit_count()

    @property
    def protected(self) -> int:
        return protected(self.owned[0]) | protected(self.owned[1])

    @property
    def owners(self) -> str:
        first, second = self.owned
        return "".join("0" if first >> n & 1 else "1" if second >> n & 1 else "." for n in range(CELLS))

    @property
    def words(self) -> list[str]:
        return [*self.played_earlier, *self.played.split()]

    def has_played(self, word: str) -> bool:
        return f" {word} " in self.played or word in self.played_earlier

    def seat_of(self, player: str, aliases: Iterable[str] = ()) -> Seat | None:
        players = self.setup.players
        if player in players:
            return SEATS[players.index(player)]
        return next((seat for seat in SEATS if players[seat] in aliases), None)


def owned_after(owned: tuple[int, int], seat: Seat, used: int) -> tuple[int, int]:
    return capture(owned[0], owned[1], used) if seat == 0 else capture(owned[1], owned[0], used)[::-1]


def evolve(state: State | None, event: Event) -> State:
    """The state after an event. It never validates and never looks a word up."""
    if isinstance(event, WordPlayed) and state:  # Nearly every event is one, and `match` is slower.
        return _after_word(state, event)
    if isinstance(event, MatchStarted):
        return State(event, event.deadline)
    if state is None or isinstance(event, WordPlayed):
        raise ValueError("a match begins with match_started")
    match event:
        case TurnPassed() | TurnTimedOut():
            in_a_row = state.timeouts[event.seat] + 1 if isinstance(event, TurnTimedOut) else 0
            return replace(
                state,
                turn=state.turn + 1,
                deadline=event.deadline,
                outage=0,
                last_turn_passed=True,
                timeouts=_with(state.timeouts, event.seat, in_a_row),
            )
        case PlayerResigned():
            return state
        case ClockExtended():
            return replace(state, deadline=event.deadline, outage=event.outage.number)
        case MatchFinished():
            return replace(state, deadline=None, result=Result(event.winner, event.reason))
        case MatchVoided():
            return replace(state, deadline=None, voided=True)


def _after_word(state: State, word: WordPlayed) -> State:
    seat, timeouts, latest, earlier = word.seat, state.timeouts, state.played, state.played_earlier
    if len(latest) > _LATEST_LETTERS:
        latest, earlier = " ", {**earlier, **dict.fromkeys(latest.split())}
    return State(
        state.setup,
        word.deadline,
        owned_after(state.owned, seat, mask_of(word.cells)),
        state.turn + 1,
        f"{latest}{word.word} ",
        earlier,
        timeouts=_with(timeouts, seat, 0) if timeouts[seat] else timeouts,
        result=state.result,
        voided=state.voided,
    )


def rebuild(entries: Iterable[Entry]) -> State:
    state = None
    for entry in entries:
        state = evolve(state, entry.event)
    if state is None:
        raise ValueError("a match has at least one event")
    return state


def _with(pair: tuple[int, int], seat: Seat, value: int) -> tuple[int, int]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)
