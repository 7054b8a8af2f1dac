"""Typed messages over core NATS, which delivers at most once."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any, get_args

import msgspec
import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg

from qorgan_contracts.channels import Request, Topic
from qorgan_contracts.frames import NOTICES, Delivery, Notice
from qorgan_contracts.problems import Problem, ProblemDocument, refusal
from qorgan_runtime.telemetry import traceparent

log = structlog.get_logger()

ANSWER_SECONDS = 5.0
PROBLEM_HEADER = "Qorgan-Problem"
_MOST_PENDING_BYTES = 16 * 1024 * 1024
_NOTICES_A_MESSAGE = 500

encode = msgspec.json.Encoder().encode


_decoder: Callable[[Any], Any] = cache(lambda kind: msgspec.json.Decoder(kind).decode)


def decoder[T](kind: type[T]) -> Callable[[bytes | str], T]:
    decode: Callable[[bytes | str], T] = _decoder(kind)
    return decode


def subject_of(request: type[Request[Any]]) -> str:
    return str(request.__struct_config__.tag)


def answer_type(request: type[Request[Any]]) -> Any:
    return get_args(request.__orig_bases__[0])[0]  # type: ignore[attr-defined]


class Bus:
    def __init__(self) -> None:
        self.nats = Client()
        self._closed = asyncio.Event()

    async def connect(self, urls: str, name: str) -> None:
        """Waits until a server answers, and reconnects for ever after."""

        reported = ""

        async def report(error: Exception) -> None:
            nonlocal reported
            if not isinstance(error, nats.errors.Error | OSError):
                log.warning("bus error", exc_info=error)
            # A failure to connect repeats several times a second, and an overflow with every message.
            elif (kind := type(error).__name__) != reported and not isinstance(error, OSError):
                reported = kind
                log.warning("bus error", error=str(error))

        async def disconnected() -> None:
            nonlocal reported
            reported = ""
            if not self.nats.is_closed:
                log.warning("bus disconnected")

        async def closed() -> None:
            self._closed.set()

        await self.nats.connect(
            [url.strip() for url in urls.split(",")],
            name=f"qorgan-{name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.25,  # type: ignore[arg-type]
            ping_interval=2,
            max_outstanding_pings=3,
            error_cb=report,
            disconnected_cb=disconnected,
            closed_cb=closed,
        )

    async def watch(self) -> None:
        """Raises once the client has closed for good, as it does on most errors that a server reports."""
        await self._closed.wait()
        raise ConnectionError(f"NATS ended the connection: {self.nats.last_error}")

    async def close(self) -> None:
        with suppress(nats.errors.Error, OSError):
            await self.nats.close()

    async def flush(self) -> None:
        """Returns once the server has all that was sent. nats-py's first ping overtakes what is buffered."""
        await self.nats.flush()
        await self.nats.flush()

    async def send(self, subject: str, data: bytes, headers: dict[str, str] | None = None) -> None:
        """Drops the message while the bus is away: senders resend, and listeners catch up from Postgres."""
        if self.nats.is_connected:
            await self.nats.publish(subject, data, headers=headers)

    async def subscribe(
        self, subject: str, handle: Callable[[Msg], Awaitable[None]], queue: str = ""
    ) -> None:
        await self.nats.subscribe(subject, queue, handle, pending_bytes_limit=_MOST_PENDING_BYTES)

    async def publish[T](self, topic: Topic[T], message: T) -> None:
        await self.send(topic.subject, encode(message))

    async def listen[T](
        self, topic: Topic[T], handle: Callable[[T], Awaitable[None]], queue: str = ""
    ) -> None:
        """Handles one message at a time. Listeners that name the same `queue` share the messages."""
        decode = decoder(topic.type)

        async def receive(message: Msg) -> None:
            await handle(decode(message.data))

        await self.subscribe(topic.subject, receive, queue)

    async def notify(self, notices: Iterable[tuple[str, Notice]]) -> None:
        """Pushes each notice to its player's open sockets, if there are any."""
        deliveries = [Delivery(player, msgspec.Raw(encode(notice))) for player, notice in notices]
        for first in range(0, len(deliveries), _NOTICES_A_MESSAGE):
            await self.publish(NOTICES, deliveries[first : first + _NOTICES_A_MESSAGE])

    async def ask[T](self, request: Request[T], seconds: float = ANSWER_SECONDS) -> T:
        """One replica's answer. Raises the `Problem` that it raised, or `unavailable`."""
        if not self.nats.is_connected:
            raise refusal("unavailable")
        headers = {"traceparent": header} if (header := traceparent()) else None
        try:
            reply = await self.nats.request(
                subject_of(type(request)), encode(request), seconds, headers=headers
            )
        except nats.errors.Error as error:
            raise refusal("unavailable") from error
        if reply.headers and PROBLEM_HEADER in reply.headers:
            problem: ProblemDocument = decoder(ProblemDocument)(reply.data)
            raise Problem(problem.status, problem.code, problem.detail)
        answer: T = decoder(answer_type(type(request)))(reply.data)
        return answer

    async def ask_all[T](
        self, request: Request[T], seconds: float, enough: Callable[[list[T]], bool] = lambda _: False
    ) -> list[T]:
        """The answers that replicas give within `seconds`, or until there are enough."""
        if not self.nats.is_connected:
            raise refusal("unavailable")
        answers: list[T] = []
        decode = decoder(answer_type(type(request)))
        inbox = await self.nats.subscribe(self.nats.new_inbox())
        try:
            await self.nats.publish(subject_of(type(request)), encode(request), inbox.subject)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not enough(answers):
                        reply = await inbox.next_msg(None)
                        if not reply.headers:
                            answers.append(decode(reply.data))
        finally:
            await inbox.unsubscribe()
        return answers
