"""A player's two ways to the product. Each sends a command again under its id until it is answered."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp
import msgspec

from qorgan_contracts.commands import Pass, Play, Resign
from qorgan_contracts.events import Entry
from qorgan_contracts.frames import Hello, Refused, ServerFrame, Unwatch, Watch
from qorgan_contracts.matches import Events
from qorgan_contracts.rating import RatingChanged

PATIENCE = 2.5
"""After this long with no answer, a player tries a new connection: the gateway may be frozen."""
PAUSE = 0.2
_BROKEN = (aiohttp.ClientError, OSError)
_ROUTES = {Play: "moves", Pass: "pass", Resign: "resign"}
_decode_frame = msgspec.json.Decoder(ServerFrame).decode


class Http:
    kind = "HTTP"
    _patience = PATIENCE

    def __init__(self, url, record):
        self.record, self.token = record, ""
        self.session = aiohttp.ClientSession(f"{url}/api/v1/")

    async def close(self):
        await self.session.close()

    @asynccontextmanager
    async def _patiently(self):
        """Each silence doubles the next wait, so that a slow gateway is not mistaken for a frozen one."""
        try:
            async with asyncio.timeout(self._patience):
                yield
        except TimeoutError:
            self._patience = min(2 * self._patience, 4 * PATIENCE)
            raise
        self._patience = PATIENCE

    async def call(self, method, path, body=None):
        """The status and body of the first answer that is not a failure of ours."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else None
        while True:
            with suppress(*_BROKEN):
                async with (
                    self._patiently(),
                    self.session.request(method, path, json=body, headers=headers) as answer,
                ):
                    text = await answer.read()
                if answer.status < 500:
                    return answer.status, msgspec.json.decode(text)
                if answer.status != 503:
                    self.record.findings["errors"].append(f"{method} {path} answered {answer.status}")
            await asyncio.sleep(PAUSE)

    async def ask(self, method, path, body=None):
        status, answer = await self.call(method, path, body)
        assert status < 300, f"{method} {path} answered {answer}"
        return answer

    async def news(self, game):
        """Returns once the game has moved on."""
        seq = game.seq
        while True:
            answer = await self.ask("GET", f"matches/{game.id}/events?after={seq}")
            for entry in msgspec.convert(answer, Events).events:
                game.hear(entry)
            if game.seq > seq:
                return
            await asyncio.sleep(PAUSE)

    async def send(self, game, command):
        """The code of the command's refusal, or None once it is acknowledged."""
        body = {name: getattr(command, name) for name in command.__struct_fields__ if name != "match"}
        status, answer = await self.call("POST", f"matches/{game.id}/{_ROUTES[type(command)]}", body)
        return None if status == 200 else answer["code"]


class Socket(Http):
    kind = "socket"
    _socket = _watched = None

    async def news(self, game):
        seq = game.seq
        while game.seq == seq:
            await self._exchange(game, None, lambda _: game.seq > seq)

    async def send(self, game, command):
        def answers(frame):
            return isinstance(frame, Entry | Refused) and frame.id == command.id

        while True:
            frame = await self._exchange(game, command, answers)
            if isinstance(frame, Entry):
                return None
            if frame and frame.code != "unavailable":
                return frame.code
            await asyncio.sleep(PAUSE)

    async def _exchange(self, game, command, wanted):
        """The wanted frame, or None if the socket broke or fell silent first."""
        with suppress(*_BROKEN):
            async with self._patiently():
                await self._watch(game)
                if command:
                    await self._say(command)
                async for message in self._socket:
                    if message.type is aiohttp.WSMsgType.TEXT and wanted(frame := self._hear(game, message)):
                        return frame
        await self._hang_up()
        await asyncio.sleep(PAUSE)
        return None

    async def _watch(self, game):
        if self._socket is None:
            self._socket = await self.session.ws_connect("ws", timeout=aiohttp.ClientWSTimeout(ws_close=0.01))
            await self._say(Hello(self.token))
        if self._watched != game.id:
            if self._watched:
                await self._say(Unwatch(self._watched))
            await self._say(Watch(game.id, game.seq))
            self._watched = game.id

    async def _say(self, frame):
        await self._socket.send_frame(msgspec.json.encode(frame), aiohttp.WSMsgType.TEXT)

    def _hear(self, game, message):
        frame = _decode_frame(message.data)
        if isinstance(frame, Entry) and frame.match == game.id:
            game.hear(frame)
        elif isinstance(frame, RatingChanged):
            self.record.ratings.add((frame.player, frame.match, frame.after.value))
        return frame

    async def _hang_up(self):
        socket, self._socket, self._watched = self._socket, None, None
        if socket:
            with suppress(*_BROKEN):
                await socket.close()

    async def close(self):
        await self._hang_up()
        await super().close()
