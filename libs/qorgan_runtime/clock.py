"""There is one clock, Postgres's, which each process knows by a measured offset."""

import time
from datetime import UTC, datetime

from qorgan_runtime.database import Pool

_SAMPLES = 3
_SLOWEST_USEFUL_SECONDS = 0.25


class Clock:
    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.monotonic() + self._offset, UTC)

    async def synchronise(self, pool: Pool) -> None:
        samples = []
        for _ in range(_SAMPLES):
            sent = time.monotonic()
            theirs: datetime = await pool.fetchval("SELECT clock_timestamp()")
            round_trip = time.monotonic() - sent
            samples.append((round_trip, theirs.timestamp() - sent - round_trip / 2))
        round_trip, offset = min(samples)
        if round_trip < _SLOWEST_USEFUL_SECONDS:
            self._offset = offset
