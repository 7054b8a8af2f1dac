"""A player who queues as the page does: one request to join, and one more on hearing of an opponent."""

import asyncio

import msgspec
from picows import WSListener, ws_connect

from qorgan_contracts.frames import Hello, Ping
from tests.bench.tables import TEXT


class Queuer(WSListener):
    def __init__(self, lobby, player):
        self._lobby, self._player, self._frames = lobby, player, asyncio.Queue()

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == TEXT:
            self._frames.put_nowait(msgspec.json.decode(frame.get_payload_as_memoryview()))

    async def connect(self, url):
        self.transport, _ = await ws_connect(lambda: self, f"ws{url.removeprefix('http')}/api/v1/ws")
        for frame in (Hello(self._lobby.tokens[self._player]), Ping()):
            self.transport.send(TEXT, msgspec.json.encode(frame))
        assert (await self._frames.get())["type"] == "pong"

    async def find_match(self):
        """Returns the match's id once the socket has been told that it is ready."""
        async with asyncio.timeout(15):
            while True:
                await self._lobby.call("PUT", "queue", self._player)
                notice = await self._frames.get()
                if notice["type"] == "match_ready":
                    return notice["match"]
                assert notice["type"] == "paired", notice
