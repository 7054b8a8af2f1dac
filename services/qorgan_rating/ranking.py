"""Players in the leaderboard's order. In SQL a rank is a count of everyone above; here it is a bisection."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping
from datetime import datetime

from msgspec import Struct

from qorgan_rating.standing import ESTABLISHED_DEVIATION, Standing


class Key(Struct, frozen=True, order=True, gc=False):
    """Established ratings come first, so one lucky win tops only a board that has none of them."""

    uncertain: bool
    minus_value: float
    player: str


def _key(player: str, standing: Standing, now: datetime) -> Key:
    return Key(standing.deviation_at(now) > ESTABLISHED_DEVIATION, -standing.value, player)


class Ranking:
    def __init__(self, standings: Mapping[str, Standing], now: datetime) -> None:
        self.keys = {player: _key(player, standing, now) for player, standing in standings.items()}
        self.order = sorted(self.keys.values())

    def update(self, players: Iterable[str], standings: Mapping[str, Standing], now: datetime) -> None:
        """Those of the players who have no standing leave the list."""
        for player in players:
            if old := self.keys.pop(player, None):
                del self.order[bisect_left(self.order, old)]
            if standing := standings.get(player):
                self.keys[player] = _key(player, standing, now)
                insort(self.order, self.keys[player])

    def rank(self, key: Key) -> int:
        """Equal ratings share a rank."""
        return bisect_left(self.order, Key(key.uncertain, key.minus_value, "")) + 1
