"""Reads what the rating service publishes, so that pairing and profiles go on while it is down."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from qorgan_contracts.rating import PROVISIONAL_DEVIATION, MatchRating, Rating, SeatRating, Unrated
from qorgan_contracts.scalars import Mode, Seat
from qorgan_rules.state import State
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_runtime", "ratings")
CONSUMER = "rating"

_WHY: dict[Unrated, str] = {
    "bot_match": "Matches against a bot change no rating.",
    "friendly_match": "Links, invitations and rematches are friendly, and change no rating.",
    "no_word_played": "A draw in which no word was played changes no rating.",
    "voided": "An operator voided this match, so it changes no rating.",
}


class Outcome(Struct, frozen=True, gc=False):
    """What the move log says of a match, as far as ratings go."""

    match: str
    mode: Mode
    players: tuple[str, str]
    finished: bool
    winner: Seat | None
    any_word: bool
    voided: bool

    @classmethod
    def of(cls, match: str, state: State) -> Outcome:
        setup, result = state.setup, state.result
        winner = result.winner if result else None
        return cls(match, setup.mode, setup.players, bool(result), winner, bool(state.words), state.voided)

    def why_unrated(self) -> Unrated | None:
        if self.voided:
            return "voided"
        if self.mode != "rated":
            return "bot_match" if self.mode == "bot" else "friendly_match"
        if self.finished and self.winner is None and not self.any_word:
            return "no_word_played"
        return None

    def counts(self) -> bool:
        return self.finished and self.why_unrated() is None


def as_rating(numbers: Any) -> Rating:
    """From a row or tuple that begins with value, deviation, volatility and games."""
    return Rating(numbers[0], numbers[1], numbers[2], numbers[3], numbers[1] >= PROVISIONAL_DEVIATION)


async def current(db: Database, players: Sequence[str]) -> dict[str, Rating]:
    """Those with no rated match are left out: pair them as `NEWCOMER`."""
    return {row["player"]: as_rating(row) for row in await db.fetch(SQL["current"], players)}


async def of_match(db: Database, outcome: Outcome) -> MatchRating:
    match = outcome.match
    if reason := outcome.why_unrated():
        return MatchRating(match, "unrated", _WHY[reason], reason)
    if not outcome.finished:
        return MatchRating(match, "in_play", "The match will be rated when it ends.")
    row = await db.fetchrow(SQL["entry"], match)
    if row is None:
        return MatchRating(match, "pending", "The match has ended and is waiting to be rated.")

    def side(seat: int) -> SeatRating:
        before, after = as_rating(row[f"before_{seat}"]), as_rating(row[f"after_{seat}"])
        return SeatRating(row[f"seat_{seat}"], before, after, after.value - before.value)

    return MatchRating(match, "rated", "The match is rated.", None, (side(0), side(1)), row["recomputed"])
