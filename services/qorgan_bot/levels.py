"""How each level chooses with no search. Hard comes here only when the search cannot answer in time."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from qorgan_bot.glance import Glance
from qorgan_bot.position import PASS, Move, Position, Vocabulary
from qorgan_contracts.lexicon import Standing
from qorgan_rules.boards import SHORT_WORD
from qorgan_rules.cells import CELLS, FULL, cells_of, protected
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.moves import Ways
from qorgan_rules.spelling import cells_for
from qorgan_rules.state import State

EASY_WORDS = 3
"""Easy thinks of this many words a turn."""


class Levels:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.everything = Vocabulary(lexicon)
        self._everyday = Vocabulary(lexicon, Standing.COMMON)

    def easy(self, state: State) -> Move:
        """The most cells that any of a few short words takes, with no thought for protection."""
        position = self._within_reach(state)
        ways = Ways(position.letters, position.words)
        legal = ways.legal(position.theirs)
        if not len(legal):
            return PASS
        masks, words = ways.masks[legal], ways.word_of[legal]
        fills = masks & position.free == position.free
        wins = fills & (2 * np.bitwise_count(masks | position.mine) > CELLS)
        wanted = _narrowed(wins, masks & position.free != 0, np.bitwise_count(masks) <= SHORT_WORD)
        known = np.unique(words[wanted]).tolist()
        thought_of = Random(f"{state.setup.seed} {state.turn}").sample(known, min(EASY_WORDS, len(known)))
        wanted &= np.isin(words, thought_of)
        return ways.cells(legal[wanted][np.argmax(np.bitwise_count(masks[wanted] & ~position.mine))])

    def medium(self, state: State) -> Move:
        """The everyday word that leaves the best position."""
        return Glance(self._within_reach(state)).best()

    def hard(self, state: State) -> Move:
        position = self.everything.position(state)
        return PASS if position.wins_by_passing else Glance(position).best()

    def _within_reach(self, state: State) -> Position:
        """With everyday words, unless they would only stall the match."""
        everyday = self._everyday.position(state)
        if _can_take(everyday, everyday.free):
            return everyday
        anything = self.everything.position(state)
        could_advance = anything.lead > 0 and _can_take(anything, anything.free)
        return anything if could_advance or not _can_take(everyday, FULL) else everyday


def _can_take(position: Position, cells: int) -> bool:
    """Whether a legal word has a letter of one of the cells."""
    letters, barred = {position.letters[cell] for cell in cells_of(cells)}, protected(position.theirs)
    return any(cells_for(word, position.letters, barred) for word in position.words if letters & set(word))


def _narrowed(*preferences: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Applies each preference in turn, but for those that would leave nothing."""
    wanted = np.ones_like(preferences[0])
    for preferred in preferences:
        if (wanted & preferred).any():
            wanted &= preferred
    return wanted
