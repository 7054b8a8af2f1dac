"""Histories and statistics."""

from collections.abc import AsyncIterator
from datetime import datetime

from qorgan_client.http import Api
from qorgan_contracts.analytics import (
    Dataset,
    ExportFormat,
    FarmingPair,
    FarmingPairs,
    FeedPage,
    MatchPage,
    Overview,
    Period,
    PlayerRecord,
)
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

    async def feed(self, cursor: str | None = None, *, limit: int | None = None, wait: int = 0) -> FeedPage:
        return await self.call(FeedPage, "GET", "/admin/feed", cursor=cursor, limit=limit, wait=wait)

    def export_data(
        self,
        dataset: Dataset,
        format: ExportFormat = "csv",
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> AsyncIterator[bytes]:
        """The file, piece by piece."""
        return self.download(f"/admin/exports/{dataset}", format=format, since=since, until=until)
