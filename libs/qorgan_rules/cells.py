"""Sets of cells as 25-bit masks: bit n is cell n, row by row."""

from collections.abc import Iterable

SIDE = 5
CELLS = SIDE * SIDE
FULL = (1 << CELLS) - 1
_LEFT_COLUMN = sum(1 << cell for cell in range(0, CELLS, SIDE))
_HAS_LEFT, _HAS_RIGHT = FULL ^ _LEFT_COLUMN, FULL ^ _LEFT_COLUMN << (SIDE - 1)


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_of(mask: int) -> list[int]:
    return [cell for cell in range(CELLS) if mask >> cell & 1]


def protected(owned: int) -> int:
    """The owned cells whose every neighbour, diagonals included, has the same owner."""
    others = FULL ^ owned
    beside = others | (others & _HAS_RIGHT) << 1 | (others & _HAS_LEFT) >> 1
    return owned & ~(beside | beside << SIDE | beside >> SIDE)


def capture(mine: int, theirs: int, used: int) -> tuple[int, int]:
    """The mover's cells and the opponent's, after a word on `used`."""
    return mine | used, theirs & ~used
