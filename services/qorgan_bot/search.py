"""Alpha-beta over the most promising moves, compiled by Numba. Only the search worker imports this."""

from contextlib import suppress
from hashlib import sha256
from inspect import getsource
from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

from qorgan_bot import evaluation
from qorgan_bot.evaluation import WIN, Table, total, worth
from qorgan_rules import cells
from qorgan_rules.cells import FULL, capture, protected

Ints = NDArray[np.int32]

WIDTH = 10
"""The moves followed from each position below the root."""
DEEPEST = 12
BEYOND = 2 * WIN
VISIT_NODES = 50
"""A node is one way looked at. Visiting a position takes as long as this many."""

for _shared in (capture, protected, total, worth):
    register_jitable(_shared)


@register_jitable
def _shortlist(
    masks: Ints, word_of: Ints, used: Ints, table: Table, mine: int, theirs: int, enough: int, best: Ints
) -> tuple[int, int]:
    """Fills `best` with rows of (way, worth), best first and no two capturing the same.

    It stops at a move that is worth `enough`. Returns the rows filled and the ways looked at.
    """
    barred, found, floor = protected(theirs), 0, -BEYOND
    for way in range(len(masks)):
        if masks[way] & barred:
            continue
        after, left = capture(mine, theirs, masks[way])
        value = worth(table, after, left)
        if value <= floor or used[word_of[way]]:
            continue
        twin = False
        for row in range(found):
            twin |= mine | masks[best[row, 0]] == after
        if twin:
            continue
        found = min(found + 1, len(best))
        row = found - 1
        while row and best[row - 1, 1] < value:
            best[row, 0], best[row, 1] = best[row - 1, 0], best[row - 1, 1]
            row -= 1
        best[row, 0], best[row, 1] = way, value
        if value >= enough:
            return found, way + 1
        if found == len(best):
            floor = best[found - 1, 1]
    return found, len(masks)


def _negamax(
    masks: Ints,
    word_of: Ints,
    used: Ints,
    table: Table,
    lists: Ints,
    nodes: NDArray[np.int64],
    mine: int,
    theirs: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The worth of a position to the player about to move, `depth` words ahead.

    `lists` holds each depth's shortlist. It spends `nodes[0]`, and means nothing once that is negative.
    """
    best = lists[depth, : WIDTH if depth > 1 else 1]
    nodes[0] -= VISIT_NODES
    if depth == 1:
        # The word that answered the last move well usually answers this one too.
        way = best[0, 0]
        after, left = capture(mine, theirs, masks[way])
        value: int = worth(table, after, left)
        if value >= beta and not masks[way] & protected(theirs) and not used[word_of[way]]:
            return value
    found, seen = _shortlist(masks, word_of, used, table, mine, theirs, WIN if depth > 1 else beta, best)
    nodes[0] -= seen
    if not found:
        return int(worth(table, mine, theirs))
    if best[0, 1] == WIN:
        return WIN + depth  # The sooner the better.
    value = best[0, 1] if depth == 1 else -WIN - depth
    for row in range(found if depth > 1 else 0):
        way = best[row, 0]
        after, left = capture(mine, theirs, masks[way])
        if value >= beta or nodes[0] < 0 or after | left == FULL:
            break
        used[word_of[way]] = 1
        window = max(alpha, value)
        reply = negamax(masks, word_of, used, table, lists, nodes, left, after, depth - 1, -beta, -window)
        used[word_of[way]] = 0
        value = max(value, -reply)
    return value


# Numba's cache notices a change to this file only, but it files the code under the function's name.
_negamax.__qualname__ += sha256((getsource(cells) + getsource(evaluation)).encode()).hexdigest()[:8]
negamax: Any = njit(_negamax)
# It tries NUMBA_CACHE_DIR, the package's folder and the user's cache. If it can write to none, it raises,
# and each start compiles.
with suppress(RuntimeError):
    negamax.enable_caching()
negamax.compile(
    "int64(int32[::1], int32[::1], int32[::1], int32[:, :, ::1], int32[:, :, ::1], int64[::1],"
    " int64, int64, int64, int64, int64)"
)
negamax.disable_compile()
