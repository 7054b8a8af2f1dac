"""Proxies that stand between the services and their servers, and misbehave when told to."""

import asyncio
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from random import Random
from urllib.parse import parse_qs, urlsplit

_LONGEST_DELAY = 1.5


class _End(asyncio.Protocol):
    def __init__(self, receive, lost):
        self.data_received, self._lost = receive, lost

    def connection_lost(self, _):
        self._lost()


class Link(asyncio.Protocol):
    """One client's connection, with its continuation to the server."""

    def __init__(self, proxy):
        self.proxy, self.client, self.server = proxy, None, None
        self.greeting = b""
        """The first bytes from the client, which name its service."""
        self._early = []

    def connection_made(self, transport):
        self.client = transport
        self.proxy.links.add(self)
        self._dialling = asyncio.create_task(self._dial())

    async def _dial(self):
        try:
            if not self.proxy.away:
                self.server, _ = await self.proxy.dial(lambda: _End(self.from_server, self.client.close))
        except OSError:
            pass
        if self.server is None or self.client.is_closing():
            self.cut()
        else:
            self.server.writelines(self._early)

    def connection_lost(self, _):
        self.proxy.links.discard(self)
        if self.server:
            self.server.close()

    def data_received(self, data):
        self.greeting = self.greeting or data
        if self.server is None:
            self._early.append(data)
        elif not self.server.is_closing():
            self.from_client(data)

    def from_client(self, data):
        self.server.write(data)

    def from_server(self, data):
        self.to_client(data)

    def to_client(self, data):
        if not self.client.is_closing():
            self.client.write(data)

    def cut(self):
        self.client.abort()
        if self.server:
            self.server.abort()


class Proxy:
    def __init__(self, dial):
        self.dial, self.links, self.away = dial, set(), False
        self.done = Counter()
        """What it has done to the traffic, by kind."""

    def go_away(self):
        """Cuts every connection, and each new one until `away` is cleared."""
        self.away = True
        for link in list(self.links):
            link.cut()


class PostgresProxy(Proxy):
    cutting = None
    """While "before" or "after", each commit loses its connection on that side of the server's work."""


class _PostgresLink(Link):
    _doomed = False

    def from_client(self, data):
        # The move log is written by one statement, which is its own commit.
        when = self.proxy.cutting
        if when and (b"COMMIT" in data or b'{"type":"event"' in data):
            self.proxy.done[f"commits cut {when} the write"] += 1
            if when == "before":
                self.cut()
                return
            self._doomed = True
        self.server.write(data)

    def from_server(self, data):
        if self._doomed:
            self.cut()
        else:
            self.to_client(data)


class NatsProxy(Proxy):
    mischief = None
    """While "lost", "duplicated" or "reordered", that befalls a `share` of the messages delivered."""
    share = 0.2

    def __init__(self, dial, seed):
        super().__init__(dial)
        self.random = Random(seed)


class _NatsLink(Link):
    _partial = b""

    def from_server(self, data):
        data, start, passed = self._partial + data, 0, []
        while (end := data.find(b"\r\n", start) + 2) > 1:
            is_message = data.startswith((b"MSG ", b"HMSG "), start)
            if is_message:
                end += int(data[data.rfind(b" ", start, end) : end]) + 2
                if end > len(data):
                    break
            passed += self._meddle(data[start:end]) if is_message else [data[start:end]]
            start = end
        self._partial = data[start:]
        self.to_client(b"".join(passed))

    def _meddle(self, message):
        proxy = self.proxy
        if not proxy.mischief or proxy.random.random() >= proxy.share:
            return [message]
        proxy.done[f"messages {proxy.mischief}"] += 1
        if proxy.mischief != "lost":
            delay = proxy.random.random() ** 3 * _LONGEST_DELAY
            asyncio.get_running_loop().call_later(delay, self.to_client, message)
        return [message] if proxy.mischief == "duplicated" else []


@asynccontextmanager
async def _serving(proxy, listening):
    try:
        yield proxy
    finally:
        listening.close()
        proxy.go_away()


@asynccontextmanager
async def postgres_proxy(url):
    """Its `url` is a socket in a private folder, as the server behind it may ask for no password."""
    loop, parts = asyncio.get_running_loop(), urlsplit(url)
    if parts.hostname:
        proxy = PostgresProxy(lambda end: loop.create_connection(end, parts.hostname, parts.port))
    else:
        query = parse_qs(parts.query)
        path = f"{query['host'][0]}/.s.PGSQL.{query['port'][0]}"
        proxy = PostgresProxy(lambda end: loop.create_unix_connection(end, path))
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        proxy.url = f"postgresql://{parts.netloc.partition('@')[0]}@{parts.path}?host={folder}&port=5432"
        listening = await loop.create_unix_server(lambda: _PostgresLink(proxy), f"{folder}/.s.PGSQL.5432")
        async with _serving(proxy, listening):
            yield proxy


@asynccontextmanager
async def nats_proxy(url, seed=0):
    loop, parts = asyncio.get_running_loop(), urlsplit(url)
    proxy = NatsProxy(lambda end: loop.create_connection(end, parts.hostname, parts.port), seed)
    listening = await loop.create_server(lambda: _NatsLink(proxy), "127.0.0.1", 0)
    token, at, _ = parts.netloc.rpartition("@")
    proxy.url = f"nats://{token}{at}127.0.0.1:{listening.sockets[0].getsockname()[1]}"
    async with _serving(proxy, listening):
        yield proxy
