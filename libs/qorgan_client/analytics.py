"""Histories and statistics."""

from qorgan_client.http import Api
from qorgan_contracts.analytics import FarmingPair, FarmingPairs, MatchPage, Overview, Period, PlayerRecord
from qorgan_contracts.scalars import Mode


class AnalyticsApi(Api):
    async def history(
        self, player: str, *, mode: Mode | None = None, cursor: str | None = None, limit: int | None = None
    ) -> MatchPage:
        return await self.call(
            MatchPage, "GET", f"/players/{player}/matches", mode=mode, cursor=cursor, limit=limit
        )

    async def record(self, player: str) -> PlayerRecord:
        return await self.call(PlayerRecord, "GET", f"/players/{player}/record")

    async def overview(self, period: Period = "day") -> Overview:
        return await self.call(Overview, "GET", "/admin/overview", period=period)

    async def farming(self) -> list[FarmingPair]:
        return (await self.call(FarmingPairs, "GET", "/admin/farming")).pairs
