"""What a position is worth to the player who has just moved."""

import math

import numpy as np
from numpy.typing import NDArray

from qorgan_rules.cells import CELLS, FULL, SIDE, protected
from qorgan_rules.moves import Masks, Ways

Table = NDArray[np.int32]

WIN = 1 << 24
"""Above anything that an unfinished match is worth."""
UNIT = 10_000
"""Worth is the log-odds of winning, in parts of this many."""
EMPTY_BOARD = 12
"""A lead counts in proportion to this plus the cells taken. So whoever is ahead wants to fill the board."""

# Fitted to self-play by `make tune`. A column for each of `traits`.
WEIGHTS = np.array([
    [127, 47, -124, -110, 6, 1],  # the mover's cells
    [74, 19, 18, 411, -73, -36],  # the mover's protected cells
    [-166, -46, 100, 247, -10, -12],  # the opponent's cells
    [-11, -73, -78, -280, 36, -20],  # the opponent's protected cells
    [41, -21, -30, -230, 20, 7],  # all cells: the board itself, with the opponent to move
])  # fmt: skip

_LOW_CELLS = 13
_LOW = (1 << _LOW_CELLS) - 1
_COUNT = 4
_SIDES_TOUCHED = np.array([(n // SIDE in (0, SIDE - 1)) + (n % SIDE in (0, SIDE - 1)) for n in range(CELLS)])


def traits(ways: Ways) -> NDArray[np.float64]:
    """For each cell: a letter in demand is soon taken back, but is a loss to the opponent once protected."""
    copies = np.array([ways.letters.count(letter) for letter in ways.letters])
    demand, edge, corner = ways.demand, _SIDES_TOUCHED == 1, _SIDES_TOUCHED == 2
    return np.stack([np.ones(CELLS), demand, np.sqrt(demand), demand / copies, edge, corner])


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
    estimate = lead * (EMPTY_BOARD + total(table, _COUNT, mine | theirs))
    result = (2 * (2 * total(table, _COUNT, mine) > CELLS) - 1) * WIN
    return estimate + (mine | theirs == FULL) * (result - estimate)


def chance(value: int) -> float:
    """Of winning, from a position of that worth."""
    return (1 + math.tanh(value / UNIT / 2)) / 2
