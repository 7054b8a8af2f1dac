"""Finding an opponent."""

import asyncio
from urllib.parse import quote

import msgspec

from qorgan_client.http import Api
from qorgan_contracts.matches import Match
from qorgan_contracts.matchmaking import (
    BotMatchBody,
    Drain,
    DrainBody,
    Invite,
    InviteBody,
    Lobby,
    QueueState,
    TurnSeconds,
)
from qorgan_contracts.scalars import Level


def _path(code: str) -> str:
    """A code comes from another player, and must not be able to name another route."""
    return f"/invites/{quote(code, safe='')}"


class MatchmakingApi(Api):
    async def bot_match(self, level: Level) -> Match:
        return await self.call(Match, "POST", "/bot-matches", BotMatchBody(level))

    async def invite(self, turn_seconds: TurnSeconds = 90, to: str | None = None) -> Invite:
        return await self.call(Invite, "POST", "/invites", InviteBody(turn_seconds, to))

    async def invitation(self, code: str) -> Invite:
        return await self.call(Invite, "GET", _path(code))

    async def accept(self, code: str) -> Match | None:
        """None while a timed invitation waits for its absent creator."""
        response = await self.send("POST", f"{_path(code)}/accept")
        return None if response.status_code == 202 else msgspec.json.decode(response.content, type=Match)

    async def decline(self, code: str) -> Invite:
        return await self.call(Invite, "POST", f"{_path(code)}/decline")

    async def cancel_invite(self, code: str) -> Invite:
        return await self.call(Invite, "DELETE", _path(code))

    async def rematch(self, match: str) -> Invite:
        return await self.call(Invite, "POST", f"/matches/{match}/rematch")

    async def join_queue(self) -> QueueState:
        return await self.call(QueueState, "PUT", "/queue")

    async def leave_queue(self) -> QueueState:
        return await self.call(QueueState, "DELETE", "/queue")

    async def rated_match(self, every_seconds: float = 1) -> Match:
        """Stays in the queue until there is a match."""
        while (match := (await self.join_queue()).match) is None:
            await asyncio.sleep(every_seconds)
        return await self.call(Match, "GET", f"/matches/{match}")

    async def lobby(self) -> Lobby:
        return await self.call(Lobby, "GET", "/lobby")

    async def drain(self) -> Drain:
        return await self.call(Drain, "GET", "/admin/drain")

    async def set_drain(self, draining: bool, reason: str = "") -> Drain:
        return await self.call(Drain, "PUT", "/admin/drain", DrainBody(draining, reason))
