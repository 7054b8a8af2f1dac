"""Reviews of finished matches."""

from qorgan_client.http import Api
from qorgan_contracts.review import Review


class ReviewApi(Api):
    async def review(self, match: str) -> Review:
        """After `review_pending`, ask again: the engine is still at work."""
        return await self.call(Review, "GET", f"/matches/{match}/review")
