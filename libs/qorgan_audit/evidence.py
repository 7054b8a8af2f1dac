"""What a match is judged by, whether it comes from the database or from a file."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from qorgan_contracts.audit import Records, WordStanding
from qorgan_contracts.events import Outage
from qorgan_runtime.move_log import Row


class Evidence(Struct):
    match: str
    rows: list[Row]
    records: Records


class WordHistory:
    """The standing of some words at every version of the lexicon."""

    def __init__(self, changes: Iterable[WordStanding]) -> None:
        self._newest_first: dict[str, list[WordStanding]] = {}
        for change in sorted(changes, key=lambda change: -change.lexicon):
            self._newest_first.setdefault(change.word, []).append(change)

    def standing(self, word: str, version: int) -> int:
        for change in self._newest_first.get(word, ()):
            if change.lexicon <= version:
                return change.standing
        return 0

    def latest(self, word: str) -> WordStanding | None:
        return next(iter(self._newest_first.get(word, ())), None)


class Outages:
    def __init__(self, outages: Iterable[Outage]) -> None:
        self._in_order = sorted(outages, key=lambda outage: outage.ended)

    def between(self, since: datetime, until: datetime) -> list[Outage]:
        """Those that overlap the span."""
        first = bisect_right(self._in_order, since, key=lambda outage: outage.ended)
        last = bisect_right(self._in_order, until, key=lambda outage: outage.began)
        return self._in_order[first:last]


class Background(Struct, frozen=True):
    """What is the same for every match."""

    words: WordHistory
    outages: Outages
