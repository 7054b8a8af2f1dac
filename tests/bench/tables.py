"""Players on the public WebSocket. A move counts when the opponent's socket has it."""

import asyncio
import time
from collections import deque
from itertools import cycle
from random import Random

import msgspec
from picows import WSListener, WSMsgType, ws_connect

from qorgan_contracts.frames import Hello, Watch

TEXT = WSMsgType.TEXT


class _Frame(msgspec.Struct, gc=False):
    type: str
    seq: int = 0
    id: str | None = None
    code: str = ""


_decode = msgspec.json.Decoder(_Frame).decode


class Seat(WSListener):
    def __init__(self, table, number):
        self.table, self.number, self.seq = table, number, 0
        self.caught_up = asyncio.get_running_loop().create_future()

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        if frame.msg_type != TEXT:
            return
        message = _decode(frame.get_payload_as_memoryview())
        if message.type == "refused":
            self.table.errors.append(message.code)
        elif message.type == "event":
            if self.seq and message.seq != self.seq + 1:
                self.table.errors.append("out_of_order")
            self.seq = message.seq
            if not self.caught_up.done():
                self.caught_up.set_result(None)
            elif message.id:
                self.table.heard(self.number, message.id)


class Table:
    """One match with its two players' sockets, and the frames that they will send."""

    def __init__(self, match, tokens, errors):
        self.match, self.tokens, self.errors = match, tokens, errors
        self.script, self.turn, self.seats, self.sent_at = [], 0, [], None

    async def connect(self, url):
        """Resumes from the last event but one, so that each socket proves that it has caught up."""
        after = max(self.seats[0].seq - 1, 0) if self.seats else 0
        self.seats = [Seat(self, number) for number in (0, 1)]
        for seat, token in zip(self.seats, self.tokens, strict=True):
            address = f"ws{url.removeprefix('http')}/api/v1/ws"
            await ws_connect(
                lambda seat=seat: seat, address, websocket_handshake_timeout=30, read_buffer_init_size=2048
            )
            for frame in (Hello(token), Watch(self.match["id"], after)):
                seat.transport.send(TEXT, msgspec.json.encode(frame))
        for seat in self.seats:
            await seat.caught_up

    def disconnect(self):
        for seat in self.seats:
            seat.transport.disconnect()

    @property
    def finished(self):
        return self.turn == len(self.script)

    def move(self, on_arrival, due=None):
        """`on_arrival(table, seconds)` follows. In an open loop, latency counts from when it was due."""
        self.on_arrival, self.sent_at = on_arrival, due or time.perf_counter()
        self.seats[self.turn & 1].transport.send(TEXT, self.script[self.turn])

    def heard(self, seat, command):
        if self.sent_at and seat != self.turn & 1 and command.encode() in self.script[self.turn]:
            seconds, self.sent_at = time.perf_counter() - self.sent_at, None
            self.turn += 1
            self.on_arrival(self, seconds)


async def play_closed_loop(tables, at_once):
    """Plays the tables to their ends, `at_once` at a time. Returns each move's latency."""
    loop = asyncio.get_running_loop()
    waiting, latencies, done = list(tables), [], loop.create_future()
    moves = sum(len(table.script) - table.turn for table in tables)

    def arrived(table, seconds):
        latencies.append(seconds)
        if not table.finished:
            table.move(arrived)
        elif waiting:
            waiting.pop().move(arrived)
        elif len(latencies) == moves:
            done.set_result(None)

    for _ in range(min(at_once, len(waiting))):
        waiting.pop().move(arrived)
    while not done.done():
        before = len(latencies)
        await asyncio.wait([done], timeout=10)
        assert done.done() or len(latencies) > before, f"play stalled; refusals: {tables[0].errors[:5]}"
    return latencies


async def play_open_loop(tables, rate, seconds):
    """Moves fall due at random, `rate` a second, going round the tables whatever the server does."""
    latencies, random = [], Random(0)
    overdue = {table: deque() for table in tables}

    def arrived(table, latency):
        latencies.append(latency)
        if overdue[table] and not table.finished:
            table.move(arrived, overdue[table].popleft())

    due = time.perf_counter()
    end, order = due + seconds, cycle(tables)
    while (due := due + random.expovariate(rate)) < end:
        if (wait := due - time.perf_counter()) > 0:
            await asyncio.sleep(max(wait, 0.001))  # The loop's timers count whole milliseconds.
        table = next(order)
        if table.sent_at:
            overdue[table].append(due)
        elif not table.finished:
            table.move(arrived, min(due, time.perf_counter()))
    async with asyncio.timeout(30):
        while any(table.sent_at for table in tables):
            await asyncio.sleep(0.005)
    return latencies
