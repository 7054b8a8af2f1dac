"""Deadlines, grace, and time given back after an outage."""

from datetime import datetime, timedelta
from functools import cache

from qorgan_contracts.events import ClockExtended, Outage
from qorgan_rules.state import State

GRACE = timedelta(milliseconds=500)
"""A move may spend this long on the network."""
SHORTEST_OUTAGE = timedelta(seconds=2)
"""A longer gap between the gateways' beats is an outage."""
LEAST_AFTER_OUTAGE = timedelta(seconds=30)
"""Time to reconnect and look at the board again."""


@cache
def _seconds(count: int) -> timedelta:
    return timedelta(seconds=count)


def deadline_from(now: datetime, turn_seconds: int | None) -> datetime | None:
    return None if turn_seconds is None else now + _seconds(turn_seconds)


def is_late(state: State, now: datetime) -> bool:
    return state.deadline is not None and now > state.deadline and now - state.deadline > GRACE


def extend(state: State, outage: Outage, now: datetime) -> ClockExtended | None:
    """Gives the running turn the time that an outage took from it, once.

    The new deadline is never more than one whole turn away. So the next turn's deadline cannot come before
    it, and a timer that sleeps until the last deadline it saw misses nothing.
    """
    if state.deadline is None or state.setup.turn_seconds is None or outage.number <= state.outage:
        return None
    whole_turn = _seconds(state.setup.turn_seconds)
    if outage.ended <= state.deadline - whole_turn or outage.began > state.deadline + GRACE:
        return None
    left = min(state.deadline - outage.began, whole_turn)
    deadline = max(outage.ended + left, now + min(LEAST_AFTER_OUTAGE, whole_turn))
    return ClockExtended(state.turn, deadline, outage)
