"""Finding an opponent."""

import msgspec

from qorgan_client.http import Api
from qorgan_contracts.matches import Match
from qorgan_contracts.matchmaking import Invite, InviteBody, TurnSeconds


class MatchmakingApi(Api):
    async def invite(self, turn_seconds: TurnSeconds = 90) -> Invite:
        return await self.call(Invite, "POST", "/invites", InviteBody(turn_seconds))

    async def accept(self, code: str) -> Match | None:
        """None while a timed invitation waits for its absent creator."""
        response = await self.send("POST", f"/invites/{code}/accept")
        return None if response.status_code == 202 else msgspec.json.decode(response.content, type=Match)
