"""What a position is worth to the player who has just moved."""

import math

import numpy as np
from numpy.typing import NDArray

from qorgan_rules.cells import CELLS, FULL, protected
from qorgan_rules.moves import Masks, Ways

Table = NDArray[np.int32]

WIN = 1 << 24
"""Above anything that an unfinished match is worth."""
UNIT = 10_000
"""Worth is the log-odds of winning, in parts of this many."""
EMPTY_BOARD = 12
"""A lead counts in proportion to this plus the cells taken. So whoever is ahead wants to fill the board."""

# Fitted to self-play; `make tune` fits them afresh. A column for each of `traits`.
WEIGHTS = np.array([
    [100, -74, -92, 24, 3, 6],  # the mover's cells
    [74, -30, 399, 51, -49, -43],  # the mover's protected cells
    [-65, 91, 195, -198, -7, 2],  # the opponent's cells
    [-46, -23, -167, -33, -28, -8],  # the opponent's protected cells
    [27, -30, -215, 18, 13, 4],  # all cells: the board itself, with the opponent to move
])  # fmt: skip

_LOW_CELLS = 13
_LOW = (1 << _LOW_CELLS) - 1
COUNT = 4
_NEIGHBOURS = np.array([
    [other != cell and not protected(FULL ^ 1 << cell) >> other & 1 for other in range(CELLS)]
    for cell in range(CELLS)
])  # fmt: skip


def traits(ways: Ways) -> NDArray[np.float64]:
    """For each cell. A letter in demand is soon taken back, and so is a ring of them around a protected cell.
    Once protected it is a loss to the opponent, unless the board has other copies.
    """
    copies = np.array([ways.letters.count(letter) for letter in ways.letters])
    ease, neighbours = np.sqrt(ways.demand), _NEIGHBOURS.sum(axis=0)
    around = (_NEIGHBOURS * ease).sum(axis=1) / neighbours
    return np.stack([np.ones(CELLS), ease, ways.demand / copies, around, neighbours == 5, neighbours == 3])


def table_for(ways: Ways, weights: NDArray[np.int64] = WEIGHTS) -> Table:
    """For each row of weights, and for counting: the sum over every subset of each half of the board."""
    *rows, board = np.rint(weights @ traits(ways))
    by_cell = np.vstack([*rows, np.ones(CELLS)]).astype(np.int32)
    table = np.zeros((len(by_cell), 2, 1 << _LOW_CELLS), np.int32)
    for cell in range(CELLS):
        half, place = divmod(cell, _LOW_CELLS)
        table[:, half, 1 << place : 2 << place] = table[:, half, : 1 << place] + by_cell[:, cell, None]
    table[0, 0] += int(board.sum())  # Every sum of the mover's cells takes one entry from here.
    return table


def total(table: Table, row: int, cells: Masks) -> Masks:
    return table[row, 0, cells & _LOW] + table[row, 1, cells >> _LOW_CELLS & _LOW]


def worth(table: Table, mine: Masks, theirs: Masks) -> Masks:
    """It has no branches, so that NumPy can run it on arrays and Numba on single masks."""
    lead = total(table, 0, mine) + total(table, 1, protected(mine))
    lead += total(table, 2, theirs) + total(table, 3, protected(theirs))
    estimate = lead * (EMPTY_BOARD + total(table, COUNT, mine | theirs))
    result = (2 * (2 * total(table, COUNT, mine) > CELLS) - 1) * WIN
    return estimate + (mine | theirs == FULL) * (result - estimate)


def chance(value: int) -> float:
    """Of winning, from a position of that worth."""
    return (1 + math.tanh(value / UNIT / 2)) / 2
