"""When each timed match must next be looked at."""

import heapq
from collections.abc import Iterable
from datetime import datetime


class Schedule:
    def __init__(self) -> None:
        self._due: dict[str, datetime] = {}
        self._heap: list[tuple[datetime, str]] = []

    def __len__(self) -> int:
        return len(self._due)

    def set(self, match: str, due: datetime) -> None:
        self._due[match] = due
        heapq.heappush(self._heap, (due, match))

    def add_new(self, matches: Iterable[str], due: datetime) -> None:
        for match in matches:
            if match not in self._due:
                self.set(match, due)

    def take_due(self, now: datetime, most: int) -> list[str]:
        taken: list[str] = []
        while self._heap and self._heap[0][0] <= now and len(taken) < most:
            due, match = heapq.heappop(self._heap)
            if self._due.get(match) == due:
                del self._due[match]
                taken.append(match)
        return taken
