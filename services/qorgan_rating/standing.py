"""Rating match by match, with lichess's constants. Time comes from events, so a replay is exact."""

from datetime import datetime
from math import copysign
from typing import NamedTuple

from qorgan_contracts.rating import NEWCOMER
from qorgan_rating import glicko

TAU = 0.75
PERIODS_A_DAY = 0.21436
"""At volatility 0.06, an idle year takes the deviation from 60 to 110."""
LEAST_DEVIATION, MOST_DEVIATION = 45.0, 500.0
ESTABLISHED_DEVIATION = 75.0
MOST_VOLATILITY = 0.1
LEAST_VALUE = 400.0
MOST_CHANGE = 700.0


class Standing(NamedTuple):
    """Everything about a player that their next rating depends on."""

    value: float
    deviation: float
    volatility: float
    games: int
    played_at: datetime | None

    def deviation_at(self, now: datetime) -> float:
        if self.played_at is None or now <= self.played_at:
            return self.deviation
        periods = (now - self.played_at).total_seconds() / 86_400 * PERIODS_A_DAY
        return min(glicko.widen(self.deviation, self.volatility, periods), MOST_DEVIATION)


UNRATED = Standing(NEWCOMER.value, NEWCOMER.deviation, NEWCOMER.volatility, 0, None)


def rate(first: Standing, second: Standing, winner: int | None, at: datetime) -> tuple[Standing, Standing]:
    score = 0.5 if winner is None else 1.0 - winner
    first_deviation, second_deviation = first.deviation_at(at), second.deviation_at(at)
    return (
        _after(first, first_deviation, (second.value, second_deviation, score), at),
        _after(second, second_deviation, (first.value, first_deviation, 1 - score), at),
    )


def _after(before: Standing, deviation: float, game: glicko.Game, at: datetime) -> Standing:
    old = before.value
    # Idle time has already widened the deviation, so the match itself takes no periods.
    value, deviation, volatility = glicko.update(old, deviation, before.volatility, (game,), TAU, 0)
    if abs(value - old) > MOST_CHANGE:
        value = old + copysign(MOST_CHANGE, value - old)
    # Conditionals, as calls to `min` and `max` here would cost a large rebuild seconds.
    return Standing(
        value if value > LEAST_VALUE else LEAST_VALUE,
        deviation if deviation > LEAST_DEVIATION else LEAST_DEVIATION,
        volatility if volatility < MOST_VOLATILITY else MOST_VOLATILITY,
        before.games + 1,
        at,
    )
