from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qorgan_matchmaking.pairing import ANYONE_SECONDS, Ticket, pair, widest_gap


def pairs_of(*tickets):
    return {"".join(sorted(players)) for players in pair(tickets)}


def test_close_opponents_meet_at_once():
    assert pairs_of(Ticket("a", 1500, 0), Ticket("b", 1620, 0), Ticket("c", 2100, 0)) == {"ab"}


@pytest.mark.parametrize(
    ("gap", "waited", "meet"), [(400, 0, False), (400, 5, True), (2000, 5, False), (2000, 7, True)]
)
def test_the_search_widens_with_the_longer_wait(gap, waited, meet):
    assert bool(pairs_of(Ticket("a", 1000, waited), Ticket("b", 1000 + gap, 0))) == meet


def test_whoever_has_waited_longest_takes_the_nearest_rating():
    assert pairs_of(Ticket("a", 1500, 3), Ticket("b", 1600, 1), Ticket("c", 1610, 0)) == {"ab"}


@pytest.mark.parametrize("waited", [7, 60])
def test_scenario_19_a_distant_newcomer_is_preferred_to_the_last_opponent(waited):
    tickets = Ticket("a", 1500, waited, ["b"]), Ticket("b", 1500, waited, ["a"]), Ticket("c", 2400, 0)
    assert pairs_of(*tickets) in ({"ac"}, {"bc"})


@pytest.mark.parametrize(("waited", "meet"), [(0, False), (7, False), (8, True)])
def test_recent_opponents_meet_again_once_both_have_waited(waited, meet):
    assert bool(pairs_of(Ticket("a", 1500, 60, ["b"]), Ticket("b", 1500, waited))) == meet


players = st.integers(0, 30).map(str)
queues = st.lists(
    st.builds(Ticket, players, st.integers(400, 3000), st.floats(0, 12), st.lists(players, max_size=3)),
    unique_by=lambda ticket: ticket.player,
    max_size=30,
)


@given(queues)
def test_nobody_is_paired_twice_or_too_far_and_no_two_long_waiters_are_left(tickets):
    left = {ticket.player: ticket for ticket in tickets}
    for players in pair(tickets):
        one, other = map(left.pop, players)
        assert abs(one.rating - other.rating) <= widest_gap(max(one.waited, other.waited))
    for one, other in combinations(left.values(), 2):
        assert min(one.waited, other.waited) < ANYONE_SECONDS
