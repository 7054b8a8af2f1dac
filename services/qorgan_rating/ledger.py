"""The ledger's entries, and how a change to one reaches those after it."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from qorgan_contracts.matches import Ending
from qorgan_contracts.rating import Cause, RatingChanged
from qorgan_rating.standing import UNRATED, Standing, rate
from qorgan_runtime.ratings import Outcome, as_rating


class Entry(NamedTuple):
    position: int
    match: str
    seat_0: str
    seat_1: str
    at: datetime
    winner: int | None
    before_0: Standing
    after_0: Standing
    before_1: Standing
    after_1: Standing
    withdrawn: bool = False


class Finish(NamedTuple):
    """A match that counts, in its place in the order of rating."""

    position: int
    match: str
    seat_0: str
    seat_1: str
    at: datetime
    winner: int | None


def outcome_of(ending: Ending) -> Outcome:
    result = ending.result
    winner = result.winner if result else None
    return Outcome(
        ending.match, ending.mode, ending.players, bool(result), winner, ending.words > 0, ending.voided
    )


def finish_of(position: int, outcome: Outcome, at: datetime) -> Finish | None:
    return Finish(position, outcome.match, *outcome.players, at, outcome.winner) if outcome.counts() else None


def enter(standings: dict[str, Standing], finish: Finish | Entry) -> Entry:
    """Rates a match, and moves its players on in `standings`."""
    position, match, seat_0, seat_1, at, winner = finish[:6]
    before_0, before_1 = standings.get(seat_0, UNRATED), standings.get(seat_1, UNRATED)
    after_0, after_1 = standings[seat_0], standings[seat_1] = rate(before_0, before_1, winner, at)
    return Entry(position, match, seat_0, seat_1, at, winner, before_0, after_0, before_1, after_1)


def change_of(
    player: str, cause: Cause, match: str | None, at: datetime, before: Standing, after: Standing
) -> RatingChanged:
    change = after.value - before.value
    return RatingChanged(player, cause, match, at, as_rating(before), as_rating(after), change)


class Ripple:
    """Follows voids, or a late match, down the ledger. Only players whom they reach are rated again."""

    def __init__(self, voided: Collection[str] = ()) -> None:
        self.voided = voided
        self.standings: dict[str, Standing] = {}
        self.reached_by: dict[str, str] = {}
        """For each player, the voided or late match that moved them: their own, if they had a seat in one."""
        self.seated: set[str] = set()
        """The players of the voided matches."""
        self.rated_again = 0

    def revise(self, entry: Entry) -> Entry | None:
        """Takes the entries in order, and returns the new form of each that changes."""
        if entry.withdrawn:
            return None
        voided = entry.match in self.voided
        source = self.reached_by.get(entry.seat_0) or self.reached_by.get(entry.seat_1)
        if not (voided or source):
            return None
        for player, before in ((entry.seat_0, entry.before_0), (entry.seat_1, entry.before_1)):
            if player not in self.standings:
                self.standings[player] = Standing(*before)
                self.reached_by[player] = source or entry.match
            if voided:
                self.reached_by[player] = entry.match
                self.seated.add(player)
        if voided:
            return entry._replace(withdrawn=True)
        self.rated_again += 1
        return enter(self.standings, entry)
