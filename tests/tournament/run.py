"""Plays the levels against each other and against two plain programs, each board from both seats."""

import argparse
import math
import sys
import time
from collections import defaultdict

import numpy as np
from rich.progress import track

from qorgan_bot.position import Vocabulary
from qorgan_lexicon.shipped import shipped_lexicon
from qorgan_rules.boards import Dealer
from qorgan_rules.moves import Ways
from tests.tournament.players import entrants
from tests.tournament.referee import opening, states

# The first player's score must lie between the two figures.
PAIRINGS = (
    ("hard", "baseline", 0.80, 1),
    ("medium", "easy", 0.85, 1),
    ("easy", "greedy", 0, 0.10),
    ("hard", "medium", 0.85, 1),
    ("baseline", "greedy", 0.90, 1),
)
RICH_WAYS = 30_000
# The level, whether on rich boards only, the percentile, and its limit in milliseconds.
CPU_GOALS = (
    ("hard", False, 99, 250),
    ("hard", True, 99, 250),
    ("medium", False, 50, 5),
    ("easy", False, 50, 5),
)


def wilson(score, matches, z=1.96):
    """The 95% interval of a share."""
    middle = score + z * z / (2 * matches)
    spread = z * math.sqrt(score * (1 - score) / matches + z * z / (4 * matches**2))
    return [(middle + side * spread) / (1 + z * z / matches) for side in (-1, 1)]


class Tournament:
    def __init__(self, seeds):
        self.lexicon = shipped_lexicon()
        dealer, vocabulary = Dealer(self.lexicon), Vocabulary(self.lexicon)
        self.openings = [opening(dealer.deal(seed), seed) for seed in seeds]
        positions = map(vocabulary.position, self.openings)
        self.rich = {at.letters for at in positions if len(Ways(at.letters, at.words).masks) >= RICH_WAYS}
        self.players = entrants(self.lexicon)
        self.cpu = defaultdict(list)

    def timed(self, name):
        def choose(state):
            began = time.process_time()
            move = self.players[name](state)
            self.cpu[name].append((1000 * (time.process_time() - began), state.setup.letters in self.rich))
            return move

        return choose

    def pairing(self, name, opponent, least, most):
        scores, turns, seats = ([], []), [], (self.timed(name), self.timed(opponent))
        for start in track(self.openings, f"{name} against {opponent}", transient=True):
            for seat in (0, 1):
                *_, end = states(start, seats[::-1] if seat else seats, self.lexicon)
                scores[seat].append(0.5 if end.result.winner is None else end.result.winner == seat)
                turns.append(end.turn)
        score, met = np.mean(scores), least <= np.mean(scores) <= most
        low, high = wilson(score, len(turns))
        print(
            f"{name} against {opponent}: {score:.1%} ({low:.1%} to {high:.1%}) of {len(turns)},"
            f" {np.mean(scores[0]):.1%} moving first and {np.mean(scores[1]):.1%} second;"
            f" turns median {np.median(turns):.0f}, p99 {np.percentile(turns, 99):.0f}, most {max(turns)};"
            f" goal {least:.0%} to {most:.0%} {'met' if met else 'MISSED'}",
            flush=True,
        )
        return met

    def cost(self, name, rich_only, percentile, limit):
        times = [spent for spent, rich in self.cpu[name] if rich or not rich_only]
        if not times:
            return True
        met = np.percentile(times, percentile) <= limit
        print(
            f"{name}{' on rich boards' if rich_only else ''}: CPU ms a move over {len(times):,} moves,"
            f" median {np.median(times):.1f}, p99 {np.percentile(times, 99):.1f}, most {max(times):.1f};"
            f" goal p{percentile} at most {limit} {'met' if met else 'MISSED'}"
        )
        return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first board")
    parser.add_argument("--boards", type=int, default=200, help="a pairing plays twice as many matches")
    options = parser.parse_args()
    tournament = Tournament(range(options.seed, options.seed + options.boards))
    met = [tournament.pairing(*pairing) for pairing in PAIRINGS]
    met += [tournament.cost(*goal) for goal in CPU_GOALS]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
