"""Boards drawn from a seed."""

from collections import Counter
from random import Random

from qorgan_contracts.lexicon import Standing
from qorgan_rules.cells import CELLS
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.spelling import WordIndex

FEWEST_WORDS = 300
MOST_DRAWS = 1000


class Dealer:
    """The same seed and lexicon version always give the same board."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon.version
        self._index = WordIndex(lexicon.words(but_not=Standing.OFFENSIVE))
        self._frequency = Counter("".join(self._index.words))

    def deal(self, seed: int) -> str:
        random = Random(seed)
        for _ in range(MOST_DRAWS):
            letters = random.choices(list(self._frequency), list(self._frequency.values()), k=CELLS)
            words = self._index.spelt_by(letters)
            if words.bit_count() >= FEWEST_WORDS and all(words & self._index.containing(x) for x in letters):
                return "".join(letters)
        raise ValueError("the lexicon is too small for a fair board")
