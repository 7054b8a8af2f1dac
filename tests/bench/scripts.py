"""Whole matches of real words, worked out before the clock starts so that the driver costs little."""

from collections import deque
from datetime import UTC, datetime
from random import Random
from uuid import uuid4

import msgspec

from qorgan_contracts.commands import Pass, Play
from qorgan_contracts.events import MatchStarted
from qorgan_contracts.lexicon import Standing
from qorgan_rules.cells import FULL, mask_of, protected
from qorgan_rules.decide import decide
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.spelling import WordIndex
from qorgan_rules.state import evolve

NOW = datetime.now(UTC)


class Scriptwriter:
    def __init__(self, words, seed=0):
        self._index, self._random = WordIndex(words), Random(seed)
        self._lexicon = Lexicon(1, dict.fromkeys(words, int(Standing.PLAYABLE)))

    def richness(self, letters):
        return self._index.spelt_by(letters).bit_count()

    def script(self, match, letters, turns=20):
        """The frames of a match that ends with a full board, if it can, on or soon after turn `turns`."""
        state = evolve(None, MatchStarted("friendly", ("", ""), letters, None, 0, 1, deadline=None))
        words = self._index.listed(self._index.spelt_by(letters))
        words = deque(self._random.sample(words, len(words)))
        places = {
            letter: [n for n, other in enumerate(letters) if other == letter] for letter in set(letters)
        }
        frames = []
        while not state.over:
            command = self._next(match, state, words, places, finishing=state.turn >= turns - 3)
            frames.append(msgspec.json.encode(command))
            for event in decide(state, command, state.to_move, NOW, self._lexicon):
                state = evolve(state, event)
        return frames

    def _next(self, match, state, words, places, finishing):
        barred, free = protected(state.owned[1 - state.to_move]), FULL ^ state.owned[0] ^ state.owned[1]
        wanted = {letter for letter, cells in places.items() if mask_of(cells) & free}
        for _ in range(len(words)):
            word = words.popleft()
            cells = (
                None
                if finishing and wanted.isdisjoint(word)
                else _spell(word, places, barred, free, finishing)
            )
            if cells and (finishing or free & ~mask_of(cells)):
                return Play(str(uuid4()), match, state.turn, cells)
            words.append(word)
        return Pass(str(uuid4()), match, state.turn)


def _spell(word, places, barred, free, finishing):
    cells = []
    for letter in word:
        choices = [cell for cell in places[letter] if not barred >> cell & 1]
        if not choices:
            return None
        cells.append(next((cell for cell in choices if free >> cell & 1 == finishing), choices[0]))
        barred |= 1 << cells[-1]
    return tuple(cells)
