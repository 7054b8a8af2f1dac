"""Alpha-beta over the most promising moves, compiled by Numba. Only the search worker imports this."""

from contextlib import suppress
from hashlib import sha256
from inspect import getsource
from typing import Any, NamedTuple

import numpy as np
from numba import int64, njit, typeof
from numba.extending import register_jitable
from numpy.typing import NDArray

from qorgan_bot import evaluation
from qorgan_bot.evaluation import COUNT, WIN, Table, table_for, total, worth
from qorgan_rules import cells
from qorgan_rules.cells import CELLS, FULL, capture, protected
from qorgan_rules.moves import Ways

Ints = NDArray[np.int32]

WIDTH = 10
"""The moves followed from each position below the root."""
KILLERS = 32
DEEPEST = 12
BEYOND = 2 * WIN
VISIT_NODES = 500
"""A node is one way looked at. Visiting a position takes as long as this many."""

for _shared in (capture, protected, total, worth):
    register_jitable(_shared)


class Search(NamedTuple):
    masks: Ints
    word_of: Ints
    holders: Ints
    """The ways that use cell n are `holders[starts[n] : starts[n + 1]]`."""
    starts: Ints
    rarest: Ints
    """The cells, those with the fewest ways first."""
    table: Table
    used: Ints
    """For each word, and one more for a word that is not listed: whether the line in hand has played it."""
    killers: Ints
    """The ways that were the best last word most recently."""
    shortlists: Ints
    nodes: NDArray[np.int64]
    """Those left to spend. Once it is negative, values mean nothing."""


def prepare(ways: Ways, table: Table) -> Search:
    # Long words first: they are the likeliest to refute a move, which ends a scan early.
    order = np.argsort(~np.bitwise_count(ways.masks), kind="stable")
    masks = ways.masks[order]
    holders = [np.flatnonzero(masks & 1 << cell != 0) for cell in range(CELLS)]
    counts = [len(of_cell) for of_cell in holders]
    return Search(
        masks=masks,
        word_of=ways.word_of[order],
        holders=np.concatenate(holders, dtype=np.int32),
        starts=np.cumsum([0, *counts], dtype=np.int32),
        rarest=np.argsort(counts, kind="stable").astype(np.int32),
        table=table,
        used=np.zeros(len(ways.words) + 1, np.int32),
        killers=np.zeros(KILLERS, np.int32),
        shortlists=np.zeros((DEEPEST + 1, WIDTH, 2), np.int32),
        nodes=np.zeros(1, np.int64),
    )


@register_jitable
def _wins_in_one(search: Search, mine: int, theirs: int, just_played: int) -> bool:
    """A winning word takes every free cell, so only the ways through the rarest of them are looked at."""
    free, barred, first, last = FULL ^ (mine | theirs), protected(theirs), 0, 0
    for cell in search.rarest:
        if free >> cell & 1:
            first, last = search.starts[cell], search.starts[cell + 1]
            break
    for place in range(first, last):
        way = search.holders[place]
        mask = search.masks[way]
        if mask & (free | barred) == free and 2 * total(search.table, COUNT, mine | mask) > CELLS:
            word = search.word_of[way]
            if word != just_played and not search.used[word]:
                search.nodes[0] -= (place - first) // 4 + 4
                return True
    search.nodes[0] -= (last - first) // 4 + 4
    return False


@register_jitable
def _shortlist(search: Search, mine: int, theirs: int, enough: int, best: Ints) -> int:
    """Fills `best` with rows of (way, worth), best first and no two capturing the same, and counts them.

    A move that leaves a win in one is worth a loss. It stops at a move that is worth `enough`.
    """
    masks, table = search.masks, search.table
    barred, found, floor = protected(theirs), 0, -BEYOND
    for way in range(len(masks)):
        if masks[way] & barred:
            continue
        after, left = capture(mine, theirs, masks[way])
        value = worth(table, after, left)
        if value <= floor or search.used[search.word_of[way]]:
            continue
        twin = False
        for row in range(found):
            twin |= mine | masks[best[row, 0]] == after and best[row, 1] == value
        if not twin and _wins_in_one(search, left, after, search.word_of[way]):
            value = -WIN
        if twin or value <= floor:
            continue
        found = min(found + 1, len(best))
        row = found - 1
        while row and best[row - 1, 1] < value:
            best[row, 0], best[row, 1] = best[row - 1, 0], best[row - 1, 1]
            row -= 1
        best[row, 0], best[row, 1] = way, value
        if value >= enough:
            search.nodes[0] -= way
            return found
        if found == len(best):
            floor = best[found - 1, 1]
    search.nodes[0] -= len(masks)
    return found


@register_jitable
def _refutation(search: Search, mine: int, theirs: int, beta: int) -> int:
    """A word that refuted a recent move usually refutes this one too, which saves looking at the rest."""
    barred = protected(theirs)
    for way in search.killers:
        mask, word = search.masks[way], search.word_of[way]
        after, left = capture(mine, theirs, mask)
        value: int = worth(search.table, after, left)
        if value < beta or mask & barred or search.used[word]:
            continue
        if not _wins_in_one(search, left, after, word):
            return value
    return -BEYOND


def _negamax(search: Search, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
    """The worth of a position to the player about to move, `depth` words ahead. A sooner win is better."""
    search.nodes[0] -= VISIT_NODES
    if _wins_in_one(search, mine, theirs, -1):
        return WIN + depth
    value = _refutation(search, mine, theirs, beta) if depth == 1 else -BEYOND
    if value >= beta:
        return value
    best = search.shortlists[depth, : WIDTH if depth > 1 else 1]
    found = _shortlist(search, mine, theirs, WIN if depth > 1 else beta, best)
    if not found:
        return -int(worth(search.table, theirs, mine))
    if depth == 1:
        for place in range(KILLERS - 1, 0, -1):
            search.killers[place] = search.killers[place - 1]
        search.killers[0] = best[0, 0]
        return int(best[0, 1])
    value = 1 - WIN - depth
    for row in range(found):
        if value >= beta or search.nodes[0] < 0 or best[row, 1] == -WIN:
            break
        after, left = capture(mine, theirs, search.masks[best[row, 0]])
        word = search.word_of[best[row, 0]]
        search.used[word] = 1
        value = max(value, -negamax(search, left, after, depth - 1, -beta, -max(alpha, value)))
        search.used[word] = 0
    return value


# Numba's cache notices a change to this file only, but it files the code under the function's name.
_negamax.__qualname__ += sha256((getsource(cells) + getsource(evaluation)).encode()).hexdigest()[:8]
negamax: Any = njit(_negamax)
# It tries NUMBA_CACHE_DIR, the package's folder and the user's cache. If it can write to none, it raises,
# and each start compiles.
with suppress(RuntimeError):
    negamax.enable_caching()
_no_ways = Ways("а" * CELLS, [])
_search = typeof(prepare(_no_ways, table_for(_no_ways)))  # type: ignore[no-untyped-call]
negamax.compile(int64(_search, *[int64] * 5))
negamax.disable_compile()
