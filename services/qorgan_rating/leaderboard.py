"""Each replica's copy of the leaderboard's order, brought up to date before every answer."""

import asyncio
from datetime import timedelta

from prometheus_client import Gauge

from qorgan_contracts.players import ACCOUNT_CHANGES
from qorgan_contracts.rating import RATING_CHANGES, Leaderboard, Place, ReadLeaderboard
from qorgan_rating.ranking import Key, Ranking
from qorgan_rating.standing import Standing
from qorgan_rating.store import SQL
from qorgan_runtime import directory, feeds, ratings
from qorgan_runtime.service import Service

REFRESH_SECONDS = 2.0
_MOST_CHANGES_FOLLOWED = 10_000
_RELOAD_AFTER = timedelta(hours=6)
"""Idle time alone can cost a rating its place among the established ones."""

LISTED = Gauge("qorgan_rating_listed_players", "Players on the leaderboard.")


class LiveLeaderboard:
    def __init__(self, service: Service) -> None:
        self._db, self._clock = service.db, service.clock
        self._lock = asyncio.Lock()
        self._ranking = Ranking({}, self._clock.now())
        self._reload_at = self._clock.now() - _RELOAD_AFTER
        self._heads = (0, 0)

    async def refresh(self) -> None:
        async with self._lock:
            now, (rated, accounts) = self._clock.now(), self._heads
            heads = await feeds.head(self._db, RATING_CHANGES), await feeds.head(self._db, ACCOUNT_CHANGES)
            behind = sum(heads) - rated - accounts
            if now >= self._reload_at or behind > _MOST_CHANGES_FOLLOWED:
                self._ranking = Ranking(await self._listed(SQL["listed"]), now)
                self._reload_at = now + _RELOAD_AFTER
            elif behind:
                players = {n.item.player for n in await feeds.read(self._db, RATING_CHANGES, rated, behind)}
                players |= {
                    n.item.player for n in await feeds.read(self._db, ACCOUNT_CHANGES, accounts, behind)
                }
                self._ranking.update(players, await self._listed(SQL["listed_among"], list(players)), now)
            self._heads = heads
            LISTED.set(len(self._ranking.order))

    async def _listed(self, query: str, *arguments: object) -> dict[str, Standing]:
        return {row[0]: Standing(*row[1:]) for row in await self._db.fetch(query, *arguments)}

    async def read(self, request: ReadLeaderboard) -> Leaderboard:
        await self.refresh()
        ranking = self._ranking
        page, total = ranking.order[request.offset : request.offset + request.limit], len(ranking.order)
        own = ranking.keys.get(request.player or "")
        places = await self._places({key: ranking.rank(key) for key in ([*page, own] if own else page)})
        me = places.get(own) if own else None
        return Leaderboard([places[key] for key in page if key in places], total, me)

    async def _places(self, ranks: dict[Key, int]) -> dict[Key, Place]:
        ids = [key.player for key in ranks]
        players, rated = await directory.players(self._db, ids), await ratings.current(self._db, ids)
        return {
            key: Place(rank, key.player, player.name, rated[key.player], not key.uncertain)
            for (key, rank), player in zip(ranks.items(), players, strict=True)
            if key.player in rated
        }
