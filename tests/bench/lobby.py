"""Makes players and matches through the public HTTP API."""

import asyncio

import aiohttp

AT_ONCE = 64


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
        self._http = aiohttp.ClientSession(f"{url}/api/v1/")
        self.tokens = {}

    async def close(self):
        await self._http.close()

    async def call(self, method, path, player=None, body=None):
        headers = {"Authorization": f"Bearer {self.tokens[player]}"} if player else None
        async with self._http.request(method, path, json=body, headers=headers) as answer:
            assert answer.ok, await answer.text()
            return await answer.json()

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
