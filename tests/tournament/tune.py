"""Fits the evaluation's weights to self-play: a logistic regression on TD(λ) returns."""

import argparse
from random import Random

import numpy as np
from rich.progress import track

from qorgan_bot.engine import Engine
from qorgan_bot.evaluation import EMPTY_BOARD, UNIT, WEIGHTS, chance, traits
from qorgan_bot.position import Vocabulary
from qorgan_lexicon.shipped import shipped_lexicon
from qorgan_rules.boards import Dealer
from qorgan_rules.cells import FULL, cells_of, protected
from tests.tournament.referee import after, opening

FIRST_SEED = 1_000_000_000
"""Far from the tournament's boards."""
NODES = 700_000
EXPLORATION = 0.15
"""The share of moves drawn from the best 150, so that the fit also sees what good play avoids."""
HINDSIGHT = 0.7
"""The λ of TD(λ): how far a target rests on later turns rather than on this turn's search."""
LONGEST_MATCH = 40
RIDGE = 1.0


def features(ways, mine, theirs):
    """The evaluation is their product with the weights."""
    by_cell = traits(ways)
    rows = [mine, protected(mine), theirs, protected(theirs), FULL]
    sums = np.array([by_cell[:, cells_of(mask)].sum(axis=1) for mask in rows])
    return sums.ravel() * (EMPTY_BOARD + (mine | theirs).bit_count())


def self_play(letters, random, weights, vocabulary, lexicon):
    """The features after each move, with the mover's chance as the rest of the match bore it out."""
    state, seen = opening(letters), []
    while not state.over and state.turn < LONGEST_MATCH:
        engine, seat = Engine(vocabulary.position(state), weights), state.to_move
        glance = engine.glance
        explores = len(glance.legal) and random.random() < EXPLORATION
        move = glance.ways.cells(random.choice(glance.ranked()[:150])) if explores else engine.best(NODES, 1)
        state = after(state, move, lexicon)
        row = None if state.over else features(glance.ways, state.owned[seat], state.owned[1 - seat])
        seen.append((row, chance(engine.value(move, 2)), explores))
    samples, opponents = [], None
    for row, foreseen, explored in reversed(seen):
        target = foreseen if opponents is None else (1 - HINDSIGHT) * foreseen + HINDSIGHT * (1 - opponents)
        opponents = None if explored else target
        if row is not None and foreseen > 0:
            samples.append((row, target))
    return samples


def fit(samples):
    """By Newton's method."""
    rows, won = (np.array(column, float) for column in zip(*samples, strict=True))
    scale = 100
    rows, weights = rows / scale, np.zeros(WEIGHTS.size)
    for _ in range(12):
        expected = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * expected * (1 - expected)) @ rows + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (won - expected) - RIDGE * weights)
    return np.rint(weights * UNIT / scale).astype(np.int64).reshape(WEIGHTS.shape)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="each plays with the last one's weights")
    parser.add_argument("--matches", type=int, default=800, help="in each round")
    options = parser.parse_args()
    lexicon = shipped_lexicon()
    dealer, vocabulary, weights, samples = Dealer(lexicon), Vocabulary(lexicon), WEIGHTS, []
    for first in range(FIRST_SEED, FIRST_SEED + options.rounds * options.matches, options.matches):
        for seed in track(range(first, first + options.matches), "Playing", transient=True):
            samples += self_play(dealer.deal(seed), Random(seed), weights, vocabulary, lexicon)
        weights = fit(samples)
        print(f"WEIGHTS from {len(samples):,} positions:\n{weights.tolist()}", flush=True)


if __name__ == "__main__":
    main()
