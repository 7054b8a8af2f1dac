"""The WebSocket: one for all of a player's matches and notices."""

from typing import Self

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from qorgan_contracts.frames import ClientFrame, Hello, ServerFrame, Watch

_decode = msgspec.json.Decoder(ServerFrame).decode


class Socket:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection

    @classmethod
    async def connect(cls, url: str, token: str) -> Self:
        socket = cls(await connect(f"ws{url.removeprefix('http')}/api/v1/ws", compression=None))
        await socket.send(Hello(token))
        return socket

    async def close(self) -> None:
        await self.connection.close()

    async def send(self, frame: ClientFrame) -> None:
        await self.connection.send(msgspec.json.encode(frame), text=True)

    async def watch(self, match: str, after: int = 0) -> None:
        await self.send(Watch(match, after))

    async def receive(self) -> ServerFrame:
        frame: ServerFrame = _decode(await self.connection.recv(decode=False))
        return frame

    async def next[T](self, kind: type[T]) -> T:
        """The next frame of one kind. Others before it are dropped."""
        while not isinstance(frame := await self.receive(), kind):
            pass
        return frame
