"""The whole API under one name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from qorgan_client.analytics import AnalyticsApi
from qorgan_client.disputes import DisputesApi
from qorgan_client.lexicon import LexiconApi
from qorgan_client.matches import MatchesApi
from qorgan_client.matchmaking import MatchmakingApi
from qorgan_client.players import PlayersApi
from qorgan_client.rating import RatingApi
from qorgan_client.review import ReviewApi
from qorgan_client.socket import Socket


class Client(
    LexiconApi,
    MatchesApi,
    MatchmakingApi,
    PlayersApi,
    DisputesApi,
    AnalyticsApi,
    ReviewApi,
    RatingApi,
):
    @asynccontextmanager
    async def socket(self) -> AsyncIterator[Socket]:
        socket = await Socket.connect(self.url, self.token)
        try:
            yield socket
        finally:
            await socket.close()
