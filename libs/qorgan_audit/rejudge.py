"""Decides a logged event again, by the rules, the clock and the lexicon of its moment."""

from datetime import timedelta

import msgspec

from qorgan_audit.evidence import Background, Outages
from qorgan_contracts.commands import Command, Pass, Play, Resign, TimeOut, Void
from qorgan_contracts.events import (
    ClockExtended,
    Entry,
    Event,
    MatchStarted,
    MatchVoided,
    PlayerResigned,
    TurnPassed,
    TurnTimedOut,
    WordPlayed,
)
from qorgan_contracts.problems import REFUSALS
from qorgan_contracts.scalars import Seat
from qorgan_rules import clock
from qorgan_rules.cells import CELLS
from qorgan_rules.decide import decide
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.state import State

_NO_WORDS = Lexicon(0, {})


class Breach(Exception):
    """Says how an event breaks the rules."""


def rejudge(state: State | None, entry: Entry, background: Background) -> list[Event]:
    """The events that the command behind this entry should have caused, the entry's own first."""
    event, lexicon = entry.event, _NO_WORDS
    if state is None:
        return [_start(entry)]
    command: Command
    seat: Seat | None = None
    match event:
        case WordPlayed():
            command, seat = Play("", entry.match, event.turn, event.cells), event.seat
            standing = background.words.standing(event.word, event.lexicon)
            lexicon = Lexicon(event.lexicon, {event.word: standing})
        case TurnPassed():
            command, seat = Pass("", entry.match, event.turn), event.seat
        case PlayerResigned():
            command, seat = Resign("", entry.match), event.seat
        case TurnTimedOut():
            command = TimeOut(entry.match, event.turn)
            _check_no_time_is_owed(state, entry, background.outages)
        case MatchVoided():
            command = Void("", entry.match, event.operator, event.reason)
        case ClockExtended():
            return [_extension(state, entry, event, background.outages)]
        case _:
            raise Breach("Nothing before it gives rise to this event.")
    if seat is not None and entry.by == state.setup.players[1 - seat]:
        raise Breach("It was sent by the opponent of the seat that it names.")
    decision = decide(state, command, seat, entry.at, lexicon)
    if isinstance(decision, str):
        raise Breach(f"The rules refuse it with {decision}: {REFUSALS[decision][1]}")
    if not decision:
        raise Breach("That turn's time had not run out.")
    return decision


def check_same(logged: Event, decided: Event) -> None:
    if logged != decided:
        raise Breach(f"The rules give another event here: {msgspec.json.encode(decided).decode()}")


def _start(entry: Entry) -> MatchStarted:
    event = entry.event
    if not isinstance(event, MatchStarted):
        raise Breach("A match begins with match_started.")
    if len(event.letters) != CELLS:
        raise Breach(f"A board has {CELLS} letters.")
    return msgspec.structs.replace(event, deadline=clock.deadline_from(entry.at, event.turn_seconds))


def _extension(state: State, entry: Entry, event: ClockExtended, outages: Outages) -> ClockExtended:
    if event.outage not in outages.between(event.outage.began, event.outage.ended):
        raise Breach(f"No outage {event.outage.number} is on record for that time.")
    extension = clock.extend(state, event.outage, entry.at)
    if extension is None:
        raise Breach(f"Outage {event.outage.number} took no time from this turn.")
    return extension


def _check_no_time_is_owed(state: State, entry: Entry, outages: Outages) -> None:
    if state.deadline and state.setup.turn_seconds:
        for outage in outages.between(state.deadline - timedelta(seconds=state.setup.turn_seconds), entry.at):
            if clock.extend(state, outage, entry.at):
                raise Breach(f"The turn timed out without the time that outage {outage.number} took from it.")
