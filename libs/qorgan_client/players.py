"""Signing in, and accounts."""

from qorgan_client.http import Api
from qorgan_contracts.players import Player, Session


class PlayersApi(Api):
    player: Player
    """Known after signing in."""

    async def sign_in_as_guest(self) -> Player:
        session = await self.call(Session, "POST", "/auth/guest", {})
        self.token, self.player = session.token, session.player
        return session.player
