"""Just enough HTTP for a load driver. A full client would take a quarter of the machine's CPU."""

import asyncio
from urllib.parse import urlsplit

import httptools
import msgspec

MOST_CONNECTIONS = 100


class _Connection(asyncio.Protocol):
    answer = None

    def connection_made(self, transport):
        self.transport, self._parser, self._body = transport, httptools.HttpResponseParser(self), b""

    def connection_lost(self, error):
        if self.answer and not self.answer.done():
            self.answer.set_exception(ConnectionError("the server hung up"))

    def data_received(self, data):
        self._parser.feed_data(data)

    def on_body(self, body):
        self._body += body

    def on_message_complete(self):
        body, self._body = self._body, b""
        if not self.answer.done():
            self.answer.set_result((self._parser.get_status_code(), body))


class Connections:
    def __init__(self, url):
        self._address, self._idle, self._places = urlsplit(url), [], asyncio.Semaphore(MOST_CONNECTIONS)

    def close(self):
        for connection in self._idle:
            connection.transport.close()

    async def request(self, method, path, token, body):
        content = b"" if body is None else msgspec.json.encode(body)
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: {self._address.netloc}\r\nContent-Length: {len(content)}\r\n"
        )
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += "Content-Type: application/json\r\n" if content else ""
        async with self._places:
            connection = await self._connection()
            connection.answer = asyncio.get_running_loop().create_future()
            connection.transport.write(f"{head}\r\n".encode() + content)
            status, answer = await connection.answer
            self._idle.append(connection)
        assert status < 300, answer
        return msgspec.json.decode(answer)

    async def _connection(self):
        while self._idle:
            if not (connection := self._idle.pop()).transport.is_closing():
                return connection
        address = self._address
        return (
            await asyncio.get_running_loop().create_connection(_Connection, address.hostname, address.port)
        )[1]
