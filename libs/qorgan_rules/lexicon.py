"""The lexicon as the rules see it."""

from collections.abc import Mapping

from msgspec import Struct

from qorgan_contracts.lexicon import Standing


class Lexicon(Struct, frozen=True, eq=False):
    version: int
    standings: Mapping[str, int]
    """The `Standing` bits of each known word, by its folded spelling."""

    def words(self, *, being: Standing = Standing.PLAYABLE, but_not: int = 0) -> list[str]:
        """The words with all of some bits and none of others, in the same order wherever it is asked."""
        wanted, tested = int(being), int(being | but_not)
        return sorted(word for word, standing in self.standings.items() if standing & tested == wanted)
