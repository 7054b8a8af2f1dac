"""Fair boards, drawn from a seed."""

from collections import Counter
from itertools import accumulate
from random import Random

from qorgan_contracts.lexicon import Standing
from qorgan_rules.cells import CELLS
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.spelling import WordIndex

FEWEST_WORDS = 300
FEWEST_COMMON_WORDS = 80
FEWEST_SHORT_WORDS = 50
"""Common words of at most `SHORT_WORD` letters: the ones that a person sees first."""
SHORT_WORD = 5
SHORT_WORDS_A_CELL = 2
"""So many short common words have a letter, for each cell that shows it."""
MOST_COPIES = 5
KAZAKH_LETTERS = frozenset("әғқңөұүі")
_HANDS = 200
_DRAWS_A_HAND = 40


class Dealer:
    """The same seed and lexicon version always give the same board."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon.version
        common = lexicon.words(being=Standing.PLAYABLE | Standing.COMMON, but_not=Standing.OFFENSIVE)
        self._all = WordIndex(lexicon.words(but_not=Standing.OFFENSIVE))
        self._common = WordIndex(common)
        self._short = WordIndex([word for word in common if len(word) <= SHORT_WORD])
        frequency = Counter("".join(self._all.words))
        self._letters = _Bag(frequency)
        self._others = _Bag({letter: n for letter, n in frequency.items() if letter not in KAZAKH_LETTERS})

    def deal(self, seed: int) -> str:
        # Kazakh's own letters make fewer words, so drawing whole boards until one is fair would thin them
        # out. They are drawn once and kept, while the other letters are drawn again around them.
        random = Random(seed)
        for _ in range(_HANDS):
            kept = [letter for letter in self._letters.draw(random, CELLS) if letter in KAZAKH_LETTERS]
            for _ in range(_DRAWS_A_HAND):
                letters = kept + self._others.draw(random, CELLS - len(kept))
                if self._is_fair(letters):
                    random.shuffle(letters)
                    return "".join(letters)
        raise ValueError("the lexicon is too small for a fair board")

    def _is_fair(self, letters: list[str]) -> bool:
        copies = Counter(letters)
        if max(copies.values()) > MOST_COPIES:
            return False
        short = self._short.spelt_by(letters)
        return (
            short.bit_count() >= FEWEST_SHORT_WORDS
            and all(
                (short & self._short.containing(letter)).bit_count() >= SHORT_WORDS_A_CELL * count
                for letter, count in copies.items()
            )
            and self._common.spelt_by(letters).bit_count() >= FEWEST_COMMON_WORDS
            and self._all.spelt_by(letters).bit_count() >= FEWEST_WORDS
        )


class _Bag:
    """Letters, each as likely as it is frequent."""

    def __init__(self, frequency: dict[str, int]) -> None:
        self._letters, self._totals = list(frequency), list(accumulate(frequency.values()))

    def draw(self, random: Random, count: int) -> list[str]:
        return random.choices(self._letters, cum_weights=self._totals, k=count)
