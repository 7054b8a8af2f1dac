"""Reviews of finished matches."""

from collections.abc import Sequence
from urllib.parse import urlencode

from qorgan_client.http import Api
from qorgan_contracts.review import Agreement, Review
from qorgan_contracts.scalars import Mode


class ReviewApi(Api):
    async def review(self, match: str) -> Review:
        """After `review_pending`, ask again: the engine is still at work."""
        return await self.call(Review, "GET", f"/matches/{match}/review")

    async def agreement(
        self, player: str, matches: Sequence[str] = (), mode: Mode | None = None, limit: int = 10
    ) -> Agreement:
        """For operators: over the matches named, or else the player's latest."""
        query = urlencode({"match": matches, "mode": mode or (), "limit": limit}, doseq=True)
        return await self.call(Agreement, "GET", f"/admin/players/{player}/agreement?{query}")
