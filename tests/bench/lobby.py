"""Makes players and matches through the public HTTP API."""

import asyncio
import secrets

from tests.bench.http import Connections
from tests.support.telegram import launch_data

AT_ONCE = 64
BOT_TOKEN = "42:BENCHMARK"
_QUEUE_WAVE = 500


async def for_each(items, work, at_once=AT_ONCE):
    pending, results = list(enumerate(items))[::-1], {}

    async def worker():
        while pending:
            place, item = pending.pop()
            results[place] = await work(item)

    await asyncio.gather(*(worker() for _ in range(at_once)))
    return [results[place] for place in range(len(results))]


class Lobby:
    def __init__(self, url):
        self._http = Connections(url)
        self.tokens = {}

    async def close(self):
        self._http.close()

    async def call(self, method, path, player=None, body=None):
        return await self._http.request(method, f"/api/v1/{path}", self.tokens.get(player), body)

    def _remember(self, session):
        self.tokens[session["player"]["id"]] = session["token"]
        return session["player"]["id"]

    async def guests(self, count):
        async def guest(_):
            return self._remember(await self.call("POST", "auth/guest", body={}))

        return await for_each(range(count), guest)

    async def friendly_matches(self, players, turn_seconds=120):
        async def start(pair):
            invite = await self.call("POST", "invites", pair[0], {"turn_seconds": turn_seconds})
            return await self.call("POST", f"invites/{invite['code']}/accept", pair[1])

        return await for_each(zip(players[::2], players[1::2], strict=True), start)

    async def registered(self, count):
        async def sign_in(_):
            signed = launch_data(secrets.randbelow(2**50) + 1, "Benchmark", bot_token=BOT_TOKEN)
            return self._remember(await self.call("POST", "auth/telegram", body={"init_data": signed}))

        return await for_each(range(count), sign_in)

    async def rated_matches(self, players):
        """Each wave queues, and repeats the request, as a page does, until all of it has matches."""
        matches = set()
        for first in range(0, len(players), _QUEUE_WAVE):
            waiting = players[first : first + _QUEUE_WAVE]
            while waiting:
                tickets = await for_each(waiting, lambda player: self.call("PUT", "queue", player))
                matches |= {ticket["match"] for ticket in tickets if ticket["match"]}
                waiting = [
                    player for player, ticket in zip(waiting, tickets, strict=True) if not ticket["match"]
                ]
                await asyncio.sleep(0.05)
        return await for_each(matches, lambda match: self.call("GET", f"matches/{match}"))
