"""Reading a match and moving in it. After `unavailable`, send the command again with the same `id`."""

from collections.abc import Sequence
from uuid import uuid4

from qorgan_client.http import Api
from qorgan_contracts.events import Entry
from qorgan_contracts.matches import Events, Match, MoveBody, PassBody, ResignBody


class MatchesApi(Api):
    async def match(self, match: str) -> Match:
        return await self.call(Match, "GET", f"/matches/{match}")

    async def events(self, match: str, after: int = 0) -> list[Entry]:
        return (await self.call(Events, "GET", f"/matches/{match}/events", after=after)).events

    async def play(self, match: Match, cells: Sequence[int], id: str | None = None) -> Match:
        body = MoveBody(id or str(uuid4()), match.turn, tuple(cells))
        return await self.call(Match, "POST", f"/matches/{match.id}/moves", body)

    async def pass_turn(self, match: Match, id: str | None = None) -> Match:
        return await self.call(
            Match, "POST", f"/matches/{match.id}/pass", PassBody(id or str(uuid4()), match.turn)
        )

    async def resign(self, match: Match, id: str | None = None) -> Match:
        return await self.call(Match, "POST", f"/matches/{match.id}/resign", ResignBody(id or str(uuid4())))
