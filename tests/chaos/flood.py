"""More commands than the product can take, from a process of its own.

Each is a word under a new id that will be refused. That needs no script, and is the costliest kind of move:
the log is read, and the attempt is recorded.
"""

import asyncio
import re
import resource
import time
from collections import defaultdict, deque
from itertools import count
from urllib.parse import urlsplit

import msgspec
import uvloop
from picows import WSListener, WSMsgType, ws_connect

from qorgan_contracts.frames import Hello, Refused
from tests.bench.lobby import for_each
from tests.bench.meter import percentile

JUDGED = "repeated_cell"
RETRYABLE = ("unavailable", "rate_limited")
_CONNECTIONS = {"sockets": 1000, "HTTP": 6000}
_AT_ONCE = {"sockets": 1000, "HTTP": 100}
"""Enough commands in flight to keep the product busy, and too few for it to turn any away."""
_CAPACITY_SECONDS = 5
_MOVE = b'"id":"00000000-0000-4000-8000-%012x","turn":0,"cells":[0,1,0]'
_CODE = re.compile(rb'"code":"(\w+)"')
_decode_refusal = msgspec.json.Decoder(Refused).decode


class _SocketLine(WSListener):
    def __init__(self, flood, match, token):
        self.flood, self.match, self.token, self.sent = flood, match.encode(), token, {}

    async def open(self, url):
        address = f"ws{url.removeprefix('http')}/api/v1/ws"
        self.transport, _ = await ws_connect(lambda: self, address, websocket_handshake_timeout=30)
        self.transport.send(WSMsgType.TEXT, msgspec.json.encode(Hello(self.token)))

    def send(self, number):
        self.sent[number] = time.monotonic()
        self.transport.send(WSMsgType.TEXT, b'{"type":"play","match":"%s",%s}' % (self.match, _MOVE % number))
        self.flood.free.append(self)

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == WSMsgType.TEXT and (refused := _decode_refusal(frame.get_payload_as_bytes())).id:
            self.flood.hear(refused.code, self.sent.pop(int(refused.id[-12:], 16)))

    def close(self):
        self.transport.disconnect()


class _HttpLine(asyncio.Protocol):
    def __init__(self, flood, match, token):
        self.flood, self.received = flood, b""
        self.head = (
            f"POST /api/v1/matches/{match}/moves HTTP/1.1\r\nHost: flood\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(_MOVE % 0) + 2}\r\n\r\n"
        ).encode()

    async def open(self, url):
        address, loop = urlsplit(url), asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, address.hostname, address.port)

    def send(self, number):
        self.sent = time.monotonic()
        self.transport.write(b"%s{%s}" % (self.head, _MOVE % number))

    def data_received(self, data):
        self.received += data
        if self.received.endswith(b"}"):
            code, self.received = _CODE.search(self.received)[1].decode(), b""
            self.flood.free.append(self)
            self.flood.hear(code, self.sent)

    def close(self):
        self.transport.close()


class Flood:
    def __init__(self):
        self.free, self.waits = deque(), defaultdict(list)
        self.in_flight, self.closed_loop, self._numbers = 0, False, count()

    def send(self):
        self.in_flight += 1
        self.free.popleft().send(next(self._numbers))

    def hear(self, code, sent):
        self.in_flight -= 1
        self.waits[code].append(time.monotonic() - sent)
        if self.closed_loop:
            self.send()

    async def drain(self):
        """Returns the waits of the answers since the last time, by code."""
        give_up = time.monotonic() + 30
        while self.in_flight and time.monotonic() < give_up:
            await asyncio.sleep(0.01)
        waits, self.waits = self.waits, defaultdict(list)
        return waits

    async def capacity(self, at_once):
        """Commands judged a second, when each answer brings the next command."""
        self.closed_loop = True
        for _ in range(at_once):
            self.send()
        await asyncio.sleep(_CAPACITY_SECONDS)
        self.closed_loop, judged = False, len(self.waits[JUDGED])
        await self.drain()
        return judged / _CAPACITY_SECONDS

    async def pour(self, rate, seconds):
        """Sends at a steady rate, whatever comes back. Returns how many found every connection busy."""
        began, offered, unsent = time.monotonic(), 0, 0
        while (passed := time.monotonic() - began) < seconds:
            due = int(passed * rate) - offered
            offered += due
            for _ in range(due):
                if self.free:
                    self.send()
                else:
                    unsent += 1
            await asyncio.sleep(0.005)
        return unsent


async def _flood(url, seats, way, seconds):
    flood, kind = Flood(), _SocketLine if way == "sockets" else _HttpLine
    lines = [kind(flood, *seats[number % len(seats)]) for number in range(_CONNECTIONS[way])]
    await for_each(lines, lambda line: line.open(url))
    flood.free += lines
    capacity = await flood.capacity(_AT_ONCE[way])
    began = time.time()
    unsent = await flood.pour(3 * capacity, seconds)
    ended = time.time()
    waits = await flood.drain()
    drained, unanswered = time.time() - ended, flood.in_flight
    afterwards = await flood.capacity(_AT_ONCE[way])
    for line in lines:
        line.close()
    return (began, ended), {
        "capacity a second": round(capacity),
        "offered a second": round(3 * capacity),
        "not sent, as every connection was busy": unsent,
        "answers": {code: len(seconds) for code, seconds in waits.items()},
        "p50 and p99 of each answer (s)": {
            code: (round(percentile(seconds, 0.5), 3), round(percentile(seconds, 0.99), 3))
            for code, seconds in waits.items()
        },
        "unanswered": unanswered,
        "seconds to drain": round(drained, 1),
        "capacity afterwards": round(afterwards),
    }


def flood(url, seats, way, seconds):
    """`seats` are matches with the token of the player to move. Returns the flood's span and figures."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    return uvloop.run(_flood(url, seats, way, seconds))
