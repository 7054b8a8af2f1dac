"""Glicko-2, step by step as in Glickman's "Example of the Glicko-2 system", on the familiar scale."""

from collections.abc import Iterable
from math import exp, log, pi, sqrt

SCALE = 173.7178
TOLERANCE = 1e-6
MOST_ITERATIONS = 1000
_G_FACTOR = 3 / (pi * SCALE) ** 2

Game = tuple[float, float, float]
"""The opponent's rating and deviation, and one's own score: 1, 0.5 or 0."""


def update(
    value: float, deviation: float, volatility: float, games: Iterable[Game], tau: float, periods: float
) -> tuple[float, float, float]:
    """The new rating, deviation and volatility. The paper has `periods` = 1."""
    information = surprise = 0.0
    for their_value, their_deviation, score in games:
        g = 1 / sqrt(1 + _G_FACTOR * their_deviation * their_deviation)
        odds_against = exp(g * (their_value - value) / SCALE)
        expected = 1 / (1 + odds_against)
        # E(1 - E), in a form that does not round to zero for a far stronger player.
        information += g * g * expected * expected * odds_against
        surprise += g * (score - expected)
    phi_squared, variance = (deviation / SCALE) ** 2, 1 / information
    volatility = _new_volatility(volatility, phi_squared + variance, (variance * surprise) ** 2, tau)
    phi_squared = 1 / (1 / (phi_squared + periods * volatility * volatility) + information)
    return value + SCALE * phi_squared * surprise, SCALE * sqrt(phi_squared), volatility


def widen(deviation: float, volatility: float, periods: float) -> float:
    """The deviation after rating periods with no game."""
    return sqrt(deviation * deviation + periods * (SCALE * volatility) ** 2)


def _new_volatility(volatility: float, spread: float, delta_squared: float, tau: float) -> float:
    """Finds the root of the paper's f by the Illinois method. `spread` is its φ² + v."""
    start, tau_squared = 2 * log(volatility), tau * tau

    def f(x: float) -> float:
        power = exp(x)
        total = spread + power
        return power * (delta_squared - total) / (2 * total * total) - (x - start) / tau_squared

    a, f_a = start, f(start)
    b = log(delta_squared - spread) if delta_squared > spread else start - tau
    f_b = f(b)
    while delta_squared <= spread and f_b < 0:
        b -= tau
        f_b = f(b)
    for _ in range(MOST_ITERATIONS):
        if abs(b - a) <= TOLERANCE:
            break
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return exp(a / 2)
