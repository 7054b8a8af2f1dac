"""A turn as the bots see it, and the words that they know."""

from msgspec import Struct

from qorgan_contracts.lexicon import Standing
from qorgan_rules.cells import FULL
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.spelling import WordIndex
from qorgan_rules.state import State

Move = tuple[int, ...]
"""The cells of a word in its order. No cells is a pass."""
PASS: Move = ()


class Position(Struct, frozen=True):
    """From the side of the player to move."""

    letters: str
    mine: int
    theirs: int
    turn: int
    last_turn_passed: bool
    words: list[str]
    """Those that the board spells and nobody has played."""

    @property
    def free(self) -> int:
        return FULL ^ (self.mine | self.theirs)

    @property
    def lead(self) -> int:
        return self.mine.bit_count() - self.theirs.bit_count()

    @property
    def wins_by_passing(self) -> bool:
        return self.last_turn_passed and self.lead > 0


class Vocabulary:
    """Playable words, never one that is marked offensive."""

    def __init__(self, lexicon: Lexicon, being: Standing = Standing.PLAYABLE) -> None:
        self._index = WordIndex(lexicon.words(being=Standing.PLAYABLE | being, but_not=Standing.OFFENSIVE))

    def position(self, state: State) -> Position:
        letters, seat, played = state.setup.letters, state.turn & 1, set(state.words)
        words = [word for word in self._index.listed(self._index.spelt_by(letters)) if word not in played]
        mine, theirs = state.owned[seat], state.owned[1 - seat]
        return Position(letters, mine, theirs, state.turn, state.last_turn_passed, words)
