"""Ratings and the leaderboard."""

from qorgan_client.http import Api


class RatingApi(Api):
    pass
