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
_TWINS = 8
"""Ways read for each place on a shortlist, as many of them capture the same."""


class Glance:
    def __init__(self, position: Position, weights: NDArray[np.int64] = WEIGHTS) -> None:
        self.position = position
        self.ways = Ways(position.letters, position.words)
        self.table = table_for(self.ways, weights)
        self.legal = self.ways.legal(position.theirs)
        masks: Masks = self.ways.masks[self.legal]
        self.values = worth(self.table, *capture(position.mine, position.theirs, masks))
        """For each legal way."""

    def haste(self, ways: NDArray[np.intp]) -> NDArray[np.int64]:
        """What each of some ways gains by bringing the end nearer, if it leaves the mover ahead."""
        taken: NDArray[np.int64] = np.bitwise_count(self.ways.masks[ways] & self.position.free).astype(
            np.int64
        )
        return taken * HASTE * max(self.position.turn - PATIENT_TURNS, 0)

    def shortlist(self, most: int) -> NDArray[np.intp]:
        """The best ways, best first and no two capturing the same."""
        # The place breaks ties, so that the order does not depend on how NumPy sorts.
        order = np.sort(np.arange(len(self.legal)) - (self._appeal() << 32)) & 0xFFFF_FFFF
        return self.ways.merged(self.legal[order[: most * _TWINS]], self.position.mine)[:most]

    def best(self) -> Move:
        return self.ways.cells(self.legal[np.argmax(self._appeal())]) if len(self.legal) else PASS

    def _appeal(self) -> NDArray[np.int64]:
        appeal: NDArray[np.int64] = self.values + self.haste(self.legal) * (self.values > 0)
        return appeal
