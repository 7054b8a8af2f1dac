"""What one client may ask of one gateway. Each limit is far above what a real player brings."""

import time
from collections import OrderedDict

from msgspec import Struct

from qorgan_contracts.commands import Play, PlayerCommand

LARGEST_BODY = 16 * 1024
LARGEST_FRAME = 4 * 1024
DEEPEST_NESTING = 16
REQUESTS_AT_ONCE = 1000
SOCKETS_A_GATEWAY = 15_000
SOCKETS_A_PLAYER = 16
WATCHES_A_SOCKET = 128
COMMANDS_IN_FLIGHT_A_SOCKET = 64
UNREAD_BYTES_A_SOCKET = 256 * 1024
HELLO_SECONDS = 10
_MOST_BUCKETS = 100_000


class Rate(Struct, frozen=True):
    """A token bucket: `burst` at once, refilled at `per_minute`."""

    name: str
    burst: int
    per_minute: float


# Thousands of players can share one mobile address, so limits by address are loose.
REQUESTS_AN_ADDRESS = Rate("requests_an_address", 3000, 30_000)
SOCKETS_AN_ADDRESS = Rate("sockets_an_address", 1000, 6000)
REQUESTS = Rate("requests", 600, 6000)
FRAMES = Rate("frames", 600, 6000)
REFUSED_WORDS = Rate("refused_words", 100, 120)


class Limiter:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        # Each bucket is the time at which it will be full again.
        self._full_at: OrderedDict[tuple[str, str], float] = OrderedDict()

    def wait_for(self, rate: Rate, who: str, *, take: bool = True) -> float:
        """Seconds until a token is free: 0 if one is, which is then taken."""
        if not self.enabled:
            return 0
        key, now, interval = (rate.name, who), time.monotonic(), 60 / rate.per_minute
        full_at = max(self._full_at.get(key, now), now) + interval
        wait = full_at - now - rate.burst * interval
        if wait > interval / 1000:
            return wait
        if take:
            self._full_at[key] = full_at
            self._full_at.move_to_end(key)
            if len(self._full_at) > _MOST_BUCKETS:
                self._full_at.popitem(last=False)
        return 0

    def count_refusal(self, player: str, code: str) -> None:
        if code in ("unknown_word", "wrong_word_class"):
            self.wait_for(REFUSED_WORDS, player)

    def holds_back(self, command: PlayerCommand, player: str) -> bool:
        """Whether this is a word from a player who has just had too many refused."""
        return isinstance(command, Play) and self.wait_for(REFUSED_WORDS, player, take=False) > 0
