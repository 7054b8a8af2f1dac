"""Reads what the rating service publishes, so that pairing, profiles and audits go on while it is down."""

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
    def of(cls, match: str, state: State) -> "Outcome":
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
    row = await db.fetchrow(SQL["entries"], [match])
    if row is None:
        return MatchRating(match, "pending", "The match has ended and is waiting to be rated.")

    def side(seat: int) -> SeatRating:
        before, after = as_rating(row[f"before_{seat}"]), as_rating(row[f"after_{seat}"])
        return SeatRating(row[f"seat_{seat}"], before, after, after.value - before.value)

    return MatchRating(match, "rated", "The match is rated.", None, (side(0), side(1)), row["recomputed"])


async def disagreements(db: Database, outcomes: Sequence[Outcome]) -> dict[str, str]:
    """Where the ledger differs from the log, in words, by match. Give it one match, or a page of a stream.

    A match with an ending that the rating service has yet to apply is no disagreement.
    """
    found = await _compare(db, outcomes)
    if not found:
        return found
    waiting = {row[0] for row in await db.fetch(SQL["waiting"], CONSUMER, list(found))}
    # Looking again tells a fault from an ending that was applied between the two reads.
    return await _compare(db, [o for o in outcomes if o.match in found and o.match not in waiting])


async def _compare(db: Database, outcomes: Sequence[Outcome]) -> dict[str, str]:
    rows = await db.fetch(SQL["results"], [outcome.match for outcome in outcomes])
    ledger = {match: ((first, second), winner) for match, first, second, winner in rows}
    found = {}
    for outcome in outcomes:
        entry = ledger.get(outcome.match)
        if entry is None:
            if outcome.counts():
                found[outcome.match] = "The match counts for rating, but the ledger does not have it."
        elif not outcome.counts():
            found[outcome.match] = "The ledger rates this match, but by the log it changes no rating."
        elif entry != (outcome.players, outcome.winner):
            found[outcome.match] = "The ledger has other players or another winner than the log."
    return found


async def strays(db: Database, limit: int = 1000) -> list[str]:
    """Matches that the ledger rates and the log does not have at all, which no stream of the log meets."""
    return [row[0] for row in await db.fetch(SQL["strays"], limit)]
