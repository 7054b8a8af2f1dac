"""Which words a set of letters can spell."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from qorgan_rules.cells import CELLS


class WordIndex:
    """A word list in which a set of words is one big integer, with bit n for word n."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        bitmaps: defaultdict[tuple[str, int], bytearray] = defaultdict(lambda: bytearray(len(words) // 8 + 1))
        for place, word in enumerate(words):
            for letter in set(word):
                for copies in range(word.count(letter)):
                    bitmaps[letter, copies][place >> 3] |= 1 << (place & 7)
        self._needing_more = {key: int.from_bytes(bitmap, "little") for key, bitmap in bitmaps.items()}
        self._letters = {letter for letter, _ in bitmaps}

    def spelt_by(self, letters: Iterable[str]) -> int:
        """The words that need no more of any letter than there is."""
        have = Counter(letters)
        excluded = 0
        for letter in self._letters:
            excluded |= self._needing_more.get((letter, have[letter]), 0)
        return ((1 << len(self.words)) - 1) ^ excluded

    def containing(self, letter: str) -> int:
        return self._needing_more.get((letter, 0), 0)

    def listed(self, words: int) -> list[str]:
        bits = f"{words:b}"[::-1]
        found = []
        place = bits.find("1")
        while place >= 0:
            found.append(self.words[place])
            place = bits.find("1", place + 1)
        return found


def cells_for(word: str, letters: str, barred: int = 0, preferred: int = 0) -> tuple[int, ...] | None:
    """One way to spell a word without the `barred` cells, on `preferred` ones where there is a choice."""
    cells: list[int] = []
    for letter in word:
        choices = [n for n in range(CELLS) if letters[n] == letter and not barred >> n & 1 and n not in cells]
        if not choices:
            return None
        cells.append(max(choices, key=lambda cell: preferred >> cell & 1))
    return tuple(cells)
