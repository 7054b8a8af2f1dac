"""Every move on a board at once, as arrays of the masks that the rules work on."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qorgan_rules.cells import mask_of, protected
from qorgan_rules.spelling import cells_for

Masks = Any
"""One mask or an array of them: the functions of `cells` take either."""


class Ways:
    """Every way to spell each of some words, all of which the board's letters must be able to spell.

    Way n uses the cells `masks[n]` for the word `words[word_of[n]]`.
    """

    def __init__(self, letters: str, words: Sequence[str]) -> None:
        self.letters, self.words = letters, words
        text = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        word_at = np.repeat(np.arange(len(words)), [len(word) for word in words])
        masks, word_of = np.zeros(len(words), np.int32), np.arange(len(words), dtype=np.int32)
        demand = {}
        # Letters that give no choice go first, while the arrays are short.
        for letter in sorted(dict.fromkeys(letters), key=letters.count):
            needed = np.bincount(word_at[text == ord(letter)], minlength=len(words))
            demand[letter] = np.count_nonzero(needed) / max(len(words), 1)
            cells = [cell for cell, other in enumerate(letters) if other == letter]
            if len(cells) == 1:
                masks |= (needed << cells[0]).astype(np.int32)
            else:
                source, choices = _choose(cells, needed[word_of])
                masks, word_of = masks[source] | choices, word_of[source]
        self.masks, self.word_of = masks, word_of
        self.demand = np.array([demand[letter] for letter in letters])
        """For each cell, the share of the words that have its letter."""

    def legal(self, theirs: int) -> NDArray[np.intp]:
        """The ways that keep off the opponent's protected cells."""
        return np.flatnonzero(self.masks & protected(theirs) == 0)

    def merged(self, ways: NDArray[np.intp], mine: int) -> NDArray[np.intp]:
        """The first of each group of ways that capture the same cells, in the order given."""
        _, first = np.unique(self.masks[ways] & ~mine, return_index=True)
        kept: NDArray[np.intp] = ways[np.sort(first)]
        return kept

    def word(self, way: int) -> str:
        return self.words[int(self.word_of[way])]

    def cells(self, way: int) -> tuple[int, ...]:
        """In the word's order."""
        return cells_for(self.word(way), self.letters, preferred=int(self.masks[way])) or ()


def _choose(cells: list[int], needed: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """For each row and each choice of as many of the cells as it needs: the row, and the choice's mask."""
    by_size = [list(map(mask_of, combinations(cells, size))) for size in range(needed.max(initial=0) + 1)]
    sizes = np.array([len(choices) for choices in by_size])
    table = np.array([mask for choices in by_size for mask in choices], np.int32)
    counts = sizes[needed]
    source = np.repeat(np.arange(len(needed)), counts)
    offsets = sizes.cumsum()[needed] - counts.cumsum()
    return source, table[np.arange(len(source)) + offsets[source]]
