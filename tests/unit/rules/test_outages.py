from datetime import UTC, datetime, timedelta

from qorgan_contracts.events import MatchStarted, Outage, TurnPassed, WordPlayed
from qorgan_rules import clock
from qorgan_rules.state import evolve
from tests.support.table import LETTERS


def at(seconds):
    return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def test_a_turn_that_began_within_an_outage_is_extended_even_if_the_one_before_was_too():
    outage = Outage(1, at(10), at(200))
    state = evolve(None, MatchStarted("rated", ("a", "b"), LETTERS, 90, 0, 1, deadline=at(90)))
    state = evolve(state, clock.extend(state, outage, at(200)))
    assert clock.extend(state, outage, at(201)) is None

    # Received at second 11, and committed only after the outage.
    for move in (WordPlayed(0, 0, "қала", (0, 1, 2, 3), 1, at(101)), TurnPassed(0, 0, at(101))):
        assert clock.extend(evolve(state, move), outage, at(202)).deadline == at(290)
    assert clock.extend(evolve(state, TurnPassed(0, 0, at(291))), outage, at(202)) is None
