"""Whoever fails moves while beats still pass holds beats back, so that it counts as an outage."""

import time

from qorgan_rules.clock import SHORTEST_OUTAGE

_SECONDS = SHORTEST_OUTAGE.total_seconds() + 0.5


class Silence:
    def __init__(self) -> None:
        self._until = 0.0

    def begin(self) -> None:
        self._until = time.monotonic() + _SECONDS

    def is_over(self) -> bool:
        return time.monotonic() > self._until
