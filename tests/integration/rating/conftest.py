import random
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest
from msgspec.structs import replace

from qorgan_contracts.events import Entry, MatchFinished, MatchStarted, MatchVoided
from qorgan_contracts.matches import ENDINGS, Ending, Result
from qorgan_contracts.rating import ReadRatingHistory
from qorgan_rating.rebuild import rebuild
from qorgan_runtime import feeds, ratings
from qorgan_runtime.bus import encode
from qorgan_runtime.consumer import lags
from tests.support.table import LETTERS
from tests.support.waiting import eventually


class Season:
    """Writes matches straight to the log, days apart, as no running match service could."""

    def __init__(self, service):
        self.service, self.db, self.random = service, service.db, random.Random(7)
        self.players = [self.new_id() for _ in range(12)]
        self.now = datetime(2025, 1, 1, tzinfo=UTC)

    def new_id(self):
        return str(UUID(int=self.random.getrandbits(128), version=4))

    def ending(self, first, second, winner=0, mode="rated", words=4):
        self.now += timedelta(hours=self.random.uniform(1, 100))
        seats = self.players[first], self.players[second]
        return Ending(self.new_id(), 2, self.now, mode, seats, Result(winner, "passes"), words, "")

    def endings(self, count):
        return [
            self.ending(*self.random.sample(range(12), 2), self.random.choice([0, 0, 1, None]))
            for _ in range(count)
        ]

    async def write(self, *endings):
        entries = []
        for ending in endings:
            if ending.voided:
                entries.append(Entry(ending.match, 3, ending.at, MatchVoided("test", "test")))
                continue
            started = MatchStarted(ending.mode, ending.players, LETTERS, None, 0, 1, deadline=None)
            finished = MatchFinished(ending.result.winner, "passes", (ending.words, ending.words))
            entries += Entry(ending.match, 1, ending.at, started), Entry(ending.match, 2, ending.at, finished)
        async with self.db.acquire() as db, db.transaction():
            rows = [(entry.match, entry.seq, encode(entry).decode()) for entry in entries]
            await db.executemany("INSERT INTO match.log VALUES ($1, $2, $3, '')", rows)
            await feeds.append(db, ENDINGS, endings)
        await feeds.wake(self.service.bus, ENDINGS)
        return endings

    async def void(self, *endings):
        await self.write(*(replace(ending, seq=3, voided=True) for ending in endings))

    async def settled(self, set_aside=0):
        async def idle():
            found = [(c.lag, c.set_aside) for c in await lags(self.db) if c.consumer == ratings.CONSUMER]
            return found == [(0, set_aside)]

        await eventually(idle)
        return await ratings.current(self.db, self.players)

    async def rebuild(self, **options):
        return await rebuild(self.service, lambda *_: None, **options)

    async def assert_equals_a_rebuild(self):
        rebuilt = await self.rebuild(check=True)
        assert (rebuilt.matches_corrected, rebuilt.players_corrected, rebuilt.damaged) == (0, 0, [])

    async def history(self, player):
        entries, cursor = [], None
        while True:
            page = await self.service.bus.ask(ReadRatingHistory(player, 7, cursor))
            entries += page.entries
            if (cursor := page.next) is None:
                return entries

    async def assert_histories_add_up(self):
        rated = await ratings.current(self.db, self.players)
        for player in self.players:
            total = 1500 + sum(entry.change for entry in await self.history(player))
            assert total == pytest.approx(rated[player].value if player in rated else 1500, abs=1e-6)


@pytest.fixture
def season(tester):
    return Season(tester)


@pytest.fixture
def season_at():
    return Season
