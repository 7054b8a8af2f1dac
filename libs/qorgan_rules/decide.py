"""What a command does to a match. The match service, audits and the bots all ask here."""

from codecs import charmap_decode
from datetime import datetime

from msgspec.structs import asdict

from qorgan_contracts.commands import Command, Pass, Play, PlayerCommand, Resign, Start, TimeOut
from qorgan_contracts.events import (
    Event,
    MatchFinished,
    MatchStarted,
    MatchVoided,
    PlayerResigned,
    TurnPassed,
    TurnTimedOut,
    WordPlayed,
)
from qorgan_contracts.lexicon import Standing
from qorgan_contracts.scalars import EndReason, Seat
from qorgan_rules.cells import FULL, mask_of, protected
from qorgan_rules.clock import deadline_from, is_late
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.state import SEATS, State, owned_after

SHORTEST_WORD = 3
TIMEOUTS_TO_FORFEIT = 3
_PLAYABLE = int(Standing.PLAYABLE)
_BY_A_PLAYER = (Play, Pass, Resign)

Decision = list[Event] | str
"""The events that follow (none when nothing happens), or the code of a refusal."""


def decide(
    state: State | None, command: Command, seat: Seat | None, now: datetime, lexicon: Lexicon
) -> Decision:
    """`seat` is the sender's, or None if the sender has none."""
    if isinstance(command, _BY_A_PLAYER):
        return _act(state, command, seat, now, lexicon) if state else "not_found"
    if isinstance(command, Start):
        deadline = deadline_from(now, command.setup.turn_seconds)
        return [] if state else [MatchStarted(**asdict(command.setup), deadline=deadline)]
    if state is None:
        return "not_found"
    if isinstance(command, TimeOut):
        return _time_out(state, now) if command.turn == state.turn and is_late(state, now) else []
    return "already_voided" if state.voided else [MatchVoided(command.operator, command.reason)]


def _act(
    state: State, command: PlayerCommand, seat: Seat | None, now: datetime, lexicon: Lexicon
) -> Decision:
    if seat is None:
        return "not_a_player"
    if state.over:
        return "match_over"
    if isinstance(command, Resign):
        return [PlayerResigned(seat), MatchFinished(SEATS[1 - seat], "resigned", state.score)]
    if command.turn != state.turn:
        return "stale_turn"
    if seat != state.turn & 1:
        return "not_your_turn"
    if is_late(state, now):
        return "too_late"
    if isinstance(command, Play):
        return _play(state, command, seat, now, lexicon)
    return _pass(state, TurnPassed, now)


def spell(letters: str, cells: tuple[int, ...]) -> str | None:
    """The letters on those cells, or None if one is off the board."""
    try:
        return charmap_decode(bytes(cells), "strict", letters)[0]  # The board is a code page of 25 letters.
    except ValueError:
        return None


def _play(state: State, play: Play, seat: Seat, now: datetime, lexicon: Lexicon) -> Decision:
    word = spell(state.setup.letters, play.cells)
    if word is None:
        return "bad_cell"
    used = mask_of(play.cells)
    if used.bit_count() != len(word):
        return "repeated_cell"
    if len(word) < SHORTEST_WORD:
        return "too_short"
    theirs = state.owned[1 - seat]
    if used & theirs and used & protected(theirs):
        return "protected_cell"
    if state.has_played(word):
        return "word_used"
    standing = lexicon.standings.get(word, 0)
    if not standing & _PLAYABLE:
        return "wrong_word_class" if standing else "unknown_word"

    full = state.owned[0] | state.owned[1] | used == FULL
    deadline = None if full else deadline_from(now, state.setup.turn_seconds)
    played = WordPlayed(seat, state.turn, word, play.cells, lexicon.version, deadline)
    return [played, _count(owned_after(state.owned, seat, used), "board_full")] if full else [played]


def _pass(state: State, kind: type[TurnPassed | TurnTimedOut], now: datetime) -> list[Event]:
    seat = SEATS[state.turn & 1]
    if state.last_turn_passed:
        return [kind(seat, state.turn, None), _count(state.owned, "passes")]
    return [kind(seat, state.turn, deadline_from(now, state.setup.turn_seconds))]


def _time_out(state: State, now: datetime) -> list[Event]:
    seat = SEATS[state.turn & 1]
    if state.timeouts[seat] + 1 >= TIMEOUTS_TO_FORFEIT:
        return [TurnTimedOut(seat, state.turn, None), MatchFinished(SEATS[1 - seat], "timeouts", state.score)]
    return _pass(state, TurnTimedOut, now)


def _count(owned: tuple[int, int], reason: EndReason) -> MatchFinished:
    first, second = owned[0].bit_count(), owned[1].bit_count()
    return MatchFinished(None if first == second else SEATS[second > first], reason, (first, second))
