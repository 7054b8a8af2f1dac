"""The moves of a position, judged with no look ahead."""

import numpy as np
from numpy.typing import NDArray

from qorgan_bot.evaluation import WEIGHTS, table_for, worth
from qorgan_bot.position import PASS, Move, Position
from qorgan_rules.cells import capture
from qorgan_rules.moves import Masks, Ways

PATIENT_TURNS = 16
"""From this turn on, a bot that is ahead wants free cells more with every turn."""
HASTE = 150


class Glance:
    def __init__(self, position: Position, weights: NDArray[np.int64] = WEIGHTS) -> None:
        self.position = position
        self.ways = Ways(position.letters, position.words)
        self.table = table_for(self.ways, weights)
        self.legal = self.ways.legal(position.theirs)
        masks: Masks = self.ways.masks[self.legal]
        self.values = worth(self.table, *capture(position.mine, position.theirs, masks))
        """For each legal way."""
        self.eagerness = HASTE * max(position.turn - PATIENT_TURNS, 0)
        """What each free cell adds to a move that leaves the mover ahead."""
        taken = np.bitwise_count(masks & position.free).astype(np.int64)
        self._appeal = self.values + self.eagerness * taken * (self.values > 0)

    def ranked(self) -> NDArray[np.intp]:
        """The legal ways, best first and no two capturing the same."""
        # The place breaks ties, so that the order does not depend on how NumPy sorts.
        order = np.sort(np.arange(len(self.legal)) - (self._appeal << 32)) & 0xFFFF_FFFF
        return self.ways.merged(self.legal[order], self.position.mine)

    def best(self) -> Move:
        return self.ways.cells(self.legal[np.argmax(self._appeal)]) if len(self.legal) else PASS
