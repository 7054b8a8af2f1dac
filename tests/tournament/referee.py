"""Plays a match between two functions. Every move goes through the rules."""

from datetime import UTC, datetime

from qorgan_contracts.commands import Pass, Play
from qorgan_contracts.events import MatchStarted
from qorgan_rules.decide import decide
from qorgan_rules.state import evolve

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def opening(letters, seed=0):
    return evolve(None, MatchStarted("bot", ("first", "second"), letters, None, seed, 1, deadline=None))


def after(state, move, lexicon):
    command = Play("", "", state.turn, move) if move else Pass("", "", state.turn)
    events = decide(state, command, state.to_move, NOW, lexicon)
    assert not isinstance(events, str), f"{events}: {move} in {state}"
    for event in events:
        state = evolve(state, event)
    return state


def states(state, seats, lexicon):
    """The state after each turn, to the end."""
    while not state.over:
        state = after(state, seats[state.to_move](state), lexicon)
        yield state
