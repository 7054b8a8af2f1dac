"""Carries commands to the match service, and resends each under its id until it is answered."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct
from nats.aio.msg import Msg
from opentelemetry.trace import Span, SpanKind

from qorgan_contracts.commands import ORDERS, AnsweredCommand, Order, Orders, Refusal
from qorgan_contracts.events import EntryHead
from qorgan_contracts.matches import ALL_ENTRIES
from qorgan_contracts.problems import refusal
from qorgan_runtime import telemetry
from qorgan_runtime.bus import decoder
from qorgan_runtime.service import Service
from qorgan_runtime.silence import Silence

RESEND_SECONDS = 0.5
"""A frozen match replica keeps its share of the queue, so the next try may reach another."""
GATHER_SECONDS = 0.003
"""The least time between two messages. A lone command never waits; under load, each hop's cost is shared."""
GATHER_A_COMMAND = 0.0004
LONGEST_GATHER = 0.012
"""Past 2,500 commands a second the time grows to this, as CPU is then scarcer than milliseconds."""
GIVE_UP_SECONDS = 5.0
MOST_PENDING = 10_000
CROWDED = 1000
LONGEST_QUEUE_SECONDS = 1.0
"""With more than `CROWDED` commands pending, and one of them for this long, new ones are turned away."""
ORDERS_A_MESSAGE = 500

Outcome = tuple[EntryHead, bytes] | str
"""The entry that a command caused with its frame, or the code of its refusal."""
OnOutcome = Callable[[AnsweredCommand, Outcome], None]

_decode_heads = msgspec.json.Decoder(EntryHead).decode_lines


class _Pending(Struct, gc=False):
    command: AnsweredCommand
    order: Order
    first_sent: float
    last_sent: float
    on_outcome: OnOutcome
    span: Span | None
    repeats: tuple[OnOutcome, ...] = ()
    """Of those who submitted it again meanwhile."""


class Courier:
    def __init__(self, service: Service, on_entry: Callable[[EntryHead, bytes], None] | None = None) -> None:
        """With `on_entry` it hears every match's entries, and finds its acknowledgements among them."""
        self._service = service
        self._on_entry = on_entry
        self._inbox = service.bus.nats.new_inbox()
        self._traced = telemetry.exports_traces()
        self._pending: dict[tuple[str, str, str], _Pending] = {}
        self._outbox: list[Order] = []
        self._to_send = asyncio.Event()
        self.silence = Silence()
        self._overloaded = False
        self._answered_up_to = 0.0
        """When the newest command that has been answered was first sent."""

    async def start(self) -> None:
        bus = self._service.bus
        await bus.subscribe(f"{self._inbox}.entries", self._hear_entries)
        await bus.subscribe(f"{self._inbox}.refusals", self._hear_refusals)
        if self._on_entry:
            await bus.subscribe(ALL_ENTRIES, self._hear_entries)
        self._service.spawn(self._send_for_ever())
        self._service.every(RESEND_SECONDS / 4, self._resend)

    def submit(
        self, command: AnsweredCommand, by: str, aliases: tuple[str, ...], on_outcome: OnOutcome
    ) -> None:
        """`on_outcome` is called exactly once, with `unavailable` if no answer comes."""
        key = (command.match, command.id, by)
        if earlier := self._pending.get(key):
            earlier.repeats += (on_outcome,)
            return
        if self._overloaded or len(self._pending) >= MOST_PENDING:
            self.silence.begin()
            on_outcome(command, "unavailable")
            return
        span = _start_span(command) if self._traced else None
        order = Order(command, by, aliases, telemetry.traceparent(span) if span else None)
        now = time.monotonic()
        self._pending[key] = _Pending(command, order, now, now, on_outcome, span)
        self._outbox.append(order)
        self._to_send.set()

    async def send(self, command: AnsweredCommand, by: str = "", aliases: tuple[str, ...] = ()) -> int:
        """Returns the `seq` of the event that the command caused, or raises its refusal."""
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.submit(
            command, by, aliases, lambda _, outcome: None if answer.done() else answer.set_result(outcome)
        )
        outcome = await answer
        if isinstance(outcome, str):
            raise refusal(outcome)
        return outcome[0].seq

    async def beat(self) -> None:
        """Says that moves can be taken, unless some have just been turned away."""
        if self.silence.is_over():
            await self._service.bus.publish(ORDERS, Orders([], beat=True))

    async def _send_for_ever(self) -> None:
        while True:
            await self._to_send.wait()
            self._to_send.clear()
            sent = len(self._outbox)
            while self._outbox:
                orders, self._outbox = self._outbox[:ORDERS_A_MESSAGE], self._outbox[ORDERS_A_MESSAGE:]
                await self._service.bus.publish(ORDERS, Orders(orders, self._inbox, not self._on_entry))
            await asyncio.sleep(min(max(sent * GATHER_A_COMMAND, GATHER_SECONDS), LONGEST_GATHER))

    async def _resend(self) -> None:
        if not self._pending and not self._overloaded:
            await self._to_send.wait()
        now = time.monotonic()
        crowded = len(self._pending) > CROWDED
        self._overloaded = (
            crowded and now - next(iter(self._pending.values())).first_sent > LONGEST_QUEUE_SECONDS
        )
        for key, pending in list(self._pending.items()):
            if now - pending.first_sent > GIVE_UP_SECONDS:
                self._settle(key, "unavailable")
            elif crowded and pending.last_sent >= self._answered_up_to:
                continue  # Nothing has overtaken it, so it is in a queue, which a copy would only lengthen.
            elif now - pending.last_sent > RESEND_SECONDS and len(self._outbox) < MOST_PENDING:
                pending.last_sent = now
                self._outbox.append(pending.order)
                self._to_send.set()

    def acknowledge(self, frame: bytes) -> None:
        """For an entry that was read from the log before it was heard."""
        with suppress(msgspec.DecodeError):
            for head in _decode_heads(frame):
                self._settle((head.match, head.id, head.by), (head, frame))

    async def _hear_entries(self, message: Msg) -> None:
        on_entry = self._on_entry
        for head, frame in zip(_decode_heads(message.data), message.data.split(b"\n"), strict=True):
            self._settle((head.match, head.id, head.by), (head, frame))
            if on_entry:
                on_entry(head, frame)

    async def _hear_refusals(self, message: Msg) -> None:
        for refused in decoder(list[Refusal])(message.data):
            self._settle((refused.match, refused.id, refused.by), refused.code)

    def _settle(self, key: tuple[str, str, str], outcome: Outcome) -> None:
        if pending := self._pending.pop(key, None):
            if pending.first_sent > self._answered_up_to:
                self._answered_up_to = pending.first_sent
            pending.on_outcome(pending.command, outcome)
            for on_outcome in pending.repeats:
                on_outcome(pending.command, outcome)
            if pending.span:
                pending.span.set_attribute(
                    "qorgan.outcome", outcome if isinstance(outcome, str) else "accepted"
                )
                pending.span.end()


def _start_span(command: AnsweredCommand) -> Span | None:
    attributes = {
        "messaging.operation.type": "send",
        "messaging.destination.name": ORDERS.subject,
        "messaging.message.id": command.id,
        "qorgan.command": str(command.__struct_config__.tag),
        "qorgan.match": command.match,
    }
    span = telemetry.tracer.start_span(
        f"send {ORDERS.subject}", kind=SpanKind.PRODUCER, attributes=attributes
    )
    return span if span.is_recording() else None
