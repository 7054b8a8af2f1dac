"""Simulated players of known strength."""

import math
from datetime import UTC, datetime, timedelta

import numpy

from qorgan_rating.standing import UNRATED, rate

STRENGTH_DEVIATION = 250
FIRST_MOVE = 400 * math.log10(2)
"""The first mover wins two in three between equals."""


def rank_correlation(random, players, matches, pool):
    """Spearman's, of ratings with strengths. Players queue `pool` at a time, and are paired by rating."""
    strengths = [random.gauss(1500, STRENGTH_DEVIATION) for _ in range(players)]
    standings, first_moves = [UNRATED] * players, [0] * players
    for day in range(matches):
        now = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=day)
        arrivals = random.sample(range(players), players)
        for first in range(0, players, pool):
            queue = sorted(arrivals[first : first + pool], key=lambda player: standings[player].value)
            for pair in zip(queue[::2], queue[1::2], strict=True):
                a, b = sorted(random.sample(pair, 2), key=first_moves.__getitem__)
                first_moves[a] += 1
                chance = 1 / (1 + 10 ** ((strengths[b] - strengths[a] - FIRST_MOVE) / 400))
                standings[a], standings[b] = rate(
                    standings[a], standings[b], int(random.random() > chance), now
                )
    ranks = numpy.argsort(numpy.argsort([strengths, [standing.value for standing in standings]]))
    return float(numpy.corrcoef(ranks)[0, 1])
