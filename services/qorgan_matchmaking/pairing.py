"""Who meets whom in the rated queue."""

import math
from collections.abc import Iterator, Sequence

from msgspec import Struct

CLOSE_GAP = 150
WIDENING_A_SECOND = 60
ANYONE_NEW_SECONDS = 7
ANYONE_SECONDS = 8
"""A round comes at least every second, which leaves time to confirm within the promised 15 s."""
NEIGHBOURS = 8
"""More than the recent opponents of two players, so that they cannot hide everyone new."""


class Ticket(Struct, frozen=True):
    player: str
    rating: float
    waited: float
    recent_opponents: Sequence[str] = ()


def widest_gap(waited: float) -> float:
    return math.inf if waited >= ANYONE_NEW_SECONDS else CLOSE_GAP + WIDENING_A_SECOND * waited


def pair(tickets: Sequence[Ticket]) -> list[tuple[str, str]]:
    """Longest wait first, each takes the nearest in rating who is new to them, or else a recent opponent."""
    line = _Line(tickets)
    pairs = []
    for place in sorted(line.places, key=lambda place: -line.tickets[place].waited):
        if place not in line.places:
            continue
        ticket = line.tickets[place]
        costs = [(_cost(ticket, line.tickets[other]), other) for other in line.around(place)]
        if allowed := [(cost, other) for cost, other in costs if cost]:
            _, other = min(allowed)
            pairs.append((ticket.player, line.tickets[other].player))
            line.remove(place)
            line.remove(other)
    return pairs


def _cost(one: Ticket, other: Ticket) -> tuple[bool, float, float] | None:
    """Lower is better, and None if they may not meet yet."""
    gap = abs(one.rating - other.rating)
    met_lately = other.player in one.recent_opponents or one.player in other.recent_opponents
    if met_lately:
        allowed = min(one.waited, other.waited) >= ANYONE_SECONDS
    else:
        allowed = gap <= widest_gap(max(one.waited, other.waited))
    return (met_lately, gap, -other.waited) if allowed else None


class _Line:
    """Tickets in order of rating, linked so that taking one out and finding neighbours cost no search."""

    def __init__(self, tickets: Sequence[Ticket]) -> None:
        self.tickets = sorted(tickets, key=lambda ticket: (ticket.rating, -ticket.waited))
        self.places = dict.fromkeys(range(len(tickets)))
        self._below = {place: place - 1 for place in self.places}
        self._above = {place: place + 1 for place in self.places}

    def around(self, place: int) -> Iterator[int]:
        for links in (self._below, self._above):
            other = place
            for _ in range(NEIGHBOURS):
                other = links[other]
                if other not in self.places:
                    break
                yield other

    def remove(self, place: int) -> None:
        below, above = self._below[place], self._above[place]
        self._above[below], self._below[above] = above, below
        del self.places[place]
