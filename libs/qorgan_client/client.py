"""The whole API under one name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from qorgan_client.lexicon import LexiconApi
from qorgan_client.matches import MatchesApi
from qorgan_client.matchmaking import MatchmakingApi
from qorgan_client.players import PlayersApi
from qorgan_client.socket import Socket


class Client(
    LexiconApi,
    MatchesApi,
    MatchmakingApi,
    PlayersApi,
):
    @asynccontextmanager
    async def socket(self) -> AsyncIterator[Socket]:
        socket = await Socket.connect(self.url, self.token)
        try:
            yield socket
        finally:
            await socket.close()
