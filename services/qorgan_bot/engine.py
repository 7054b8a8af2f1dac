"""The root of the search: ever deeper on ever fewer moves, until the nodes are spent."""

import numpy as np
from numpy.typing import NDArray

from qorgan_bot.evaluation import WEIGHTS, WIN, worth
from qorgan_bot.glance import Glance
from qorgan_bot.position import PASS, Move, Position
from qorgan_bot.search import BEYOND, DEEPEST, WIDTH, negamax
from qorgan_rules.cells import FULL, capture, mask_of
from qorgan_rules.decide import spell

ROOT_MOVES = 600
ROUNDS = ((ROOT_MOVES, 12), (30, 3), (12, 1), *[(6, 1)] * (DEEPEST - 3))
"""For each depth from 1: the moves that are searched, and how many of the best get an exact value."""
_ENDED = WIN + DEEPEST + 1


class Engine:
    def __init__(self, position: Position, weights: NDArray[np.int64] = WEIGHTS) -> None:
        self._position = position
        self.glance = glance = Glance(position, weights)
        # Long words first: they are the likeliest to refute a move, which ends a scan early.
        order = np.argsort(~np.bitwise_count(glance.ways.masks), kind="stable")
        self._masks, self._word_of = glance.ways.masks[order], glance.ways.word_of[order]
        self._used = np.zeros(len(position.words) + 1, np.int32)
        self._lists = np.zeros((DEEPEST + 1, WIDTH, 2), np.int32)
        self._nodes = np.zeros(1, np.int64)

    def best(self, nodes: int, deepest: int = DEEPEST) -> Move:
        """The same position and nodes always give the same move."""
        glance = self.glance
        if self._position.wins_by_passing:
            return PASS
        if not len(glance.legal) or glance.values.max() == WIN:
            return glance.best()
        self._nodes[0] = nodes
        running = glance.shortlist(ROOT_MOVES).tolist()
        for depth, (width, exact) in enumerate(ROUNDS[:deepest], 1):
            values = self._round(running, depth, width, exact)
            ranked = sorted(values, key=values.__getitem__, reverse=True)
            # A move that has not been looked at is better than one that is known to lose.
            alive = sum(value > -WIN for value in values.values())
            running = ranked[:alive] + running[len(ranked) :] + ranked[alive:]
            if self._nodes[0] < 0 or not alive or values[ranked[0]] >= WIN:
                break
        return glance.ways.cells(running[0])

    def value(self, move: Move, depth: int) -> int:
        """The worth of any legal move, whether or not the engine knows its word."""
        position, word = self._position, spell(self._position.letters, move)
        # A pass ends the match, or lets an opponent who is ahead end it.
        if move == PASS and (position.last_turn_passed or position.lead < 0):
            return int(np.sign(position.lead)) * _ENDED
        self._nodes[0] = np.iinfo(np.int64).max
        place = position.words.index(word) if word in position.words else len(position.words)
        return self._after(mask_of(move), place, depth, -BEYOND)

    def _round(self, running: list[int], depth: int, width: int, exact: int) -> dict[int, int]:
        """Values for the first ways, until `width` of them do not lose. Those behind get an upper bound."""
        ways = self.glance.ways
        values: dict[int, int] = {}
        top = [-BEYOND] * exact
        hastes = self.glance.haste(np.array(running)).tolist()
        candidates = zip(
            running, ways.masks[running].tolist(), ways.word_of[running].tolist(), hastes, strict=True
        )
        for way, mask, word, haste in candidates:
            value = self._after(mask, word, depth, top[0] - haste)
            if self._nodes[0] < 0:
                break
            values[way] = value = value + haste if 0 < value < WIN else value
            if value > top[0]:
                top = sorted([value, *top[1:]])
            width -= value > -WIN
            if not width:
                break
        return values

    def _after(self, mask: int, word: int, depth: int, alpha: int) -> int:
        mine, theirs = capture(self._position.mine, self._position.theirs, mask)
        table = self.glance.table
        if mine | theirs == FULL:
            return int(np.sign(worth(table, mine, theirs))) * _ENDED
        if not len(self._masks):
            return int(worth(table, mine, theirs))
        self._used[word] = 1
        reply: int = negamax(
            self._masks, self._word_of, self._used, table, self._lists, self._nodes,
            theirs, mine, depth, -BEYOND, -alpha,
        )  # fmt: skip
        self._used[word] = 0
        return -reply
