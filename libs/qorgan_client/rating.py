"""Ratings and the leaderboard."""

from qorgan_client.http import Api
from qorgan_contracts.rating import Leaderboard, MatchRating, Profile, RatingHistory


class RatingApi(Api):
    async def profile(self, player: str) -> Profile:
        return await self.call(Profile, "GET", f"/players/{player}")

    async def rating_history(self, player: str, limit: int = 50, cursor: str | None = None) -> RatingHistory:
        return await self.call(RatingHistory, "GET", f"/players/{player}/ratings", limit=limit, cursor=cursor)

    async def match_rating(self, match: str) -> MatchRating:
        return await self.call(MatchRating, "GET", f"/matches/{match}/rating")

    async def leaderboard(self, offset: int = 0, limit: int = 50) -> Leaderboard:
        return await self.call(Leaderboard, "GET", "/leaderboard", offset=offset, limit=limit)
