"""The root of the search: ever deeper on ever fewer moves, until the nodes are spent."""

import numpy as np
from numpy.typing import NDArray

from qorgan_bot.evaluation import WEIGHTS, WIN, worth
from qorgan_bot.glance import Glance
from qorgan_bot.position import PASS, Move, Position
from qorgan_bot.search import BEYOND, DEEPEST, negamax, prepare
from qorgan_rules.cells import FULL, capture, mask_of
from qorgan_rules.decide import spell

ROUNDS = ((300, 8), (24, 2), (12, 1), *[(6, 1)] * (DEEPEST - 3))
"""For each depth from 1: the moves that are searched, and how many of the best get an exact value."""
_CALL_NODES = 1000
_ENDED = WIN + DEEPEST + 1


class Engine:
    def __init__(self, position: Position, weights: NDArray[np.int64] = WEIGHTS) -> None:
        self._position = position
        self.glance = Glance(position, weights)
        self._search = prepare(self.glance.ways, self.glance.table)

    def best(self, nodes: int, deepest: int = DEEPEST) -> Move:
        """The same position and nodes always give the same move."""
        glance = self.glance
        if self._position.wins_by_passing:
            return PASS
        if not len(glance.legal) or glance.values.max() == WIN:
            return glance.best()
        self._search.nodes[0] = nodes
        running = glance.ranked().tolist()
        for depth, (width, exact) in enumerate(ROUNDS[:deepest], 1):
            values = self._round(running, depth, width, exact)
            ranked = sorted(values, key=values.__getitem__, reverse=True)
            # A move that has not been looked at is better than one that is known to lose.
            alive = sum(value > -WIN for value in values.values())
            running = ranked[:alive] + running[len(ranked) :] + ranked[alive:]
            if self._search.nodes[0] < 0 or not alive or values[ranked[0]] >= WIN:
                break
        return glance.ways.cells(running[0])

    def value(self, move: Move, depth: int) -> int:
        """The worth of any legal move, whether or not the engine knows its word."""
        position, word = self._position, spell(self._position.letters, move)
        # A pass ends the match, or lets an opponent who is ahead end it.
        if move == PASS and (position.last_turn_passed or position.lead < 0):
            return int(np.sign(position.lead)) * _ENDED
        self._search.nodes[0] = np.iinfo(np.int64).max
        place = position.words.index(word) if word in position.words else len(position.words)
        return self._after(mask_of(move), place, depth, -BEYOND)

    def _round(self, running: list[int], depth: int, width: int, exact: int) -> dict[int, int]:
        """Values for the first ways, until `width` of them do not lose. Those behind get an upper bound."""
        ways = self.glance.ways
        values: dict[int, int] = {}
        top = [-BEYOND] * exact
        for way in running:
            mask = int(ways.masks[way])
            haste = self.glance.eagerness * (mask & self._position.free).bit_count()
            value = self._after(mask, int(ways.word_of[way]), depth, top[0] - haste)
            if self._search.nodes[0] < 0:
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
        search = self._search
        if mine | theirs == FULL:
            return int(np.sign(worth(search.table, mine, theirs))) * _ENDED
        if not len(search.masks):
            return int(worth(search.table, mine, theirs))
        search.nodes[0] -= _CALL_NODES
        search.used[word] = 1
        reply: int = negamax(search, theirs, mine, depth, -BEYOND, -alpha)
        search.used[word] = 0
        return -reply
