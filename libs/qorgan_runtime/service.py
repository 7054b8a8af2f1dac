"""One running replica of a service: its connections, its background work and the requests that it answers."""

import asyncio
import os
import socket
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any

import asyncpg
import msgspec
import structlog
from nats.aio.msg import Msg
from opentelemetry.trace import SpanKind
from prometheus_client import Counter, Gauge, Histogram, generate_latest

from qorgan_contracts.channels import Request
from qorgan_contracts.health import ReplicaHealth, ReplicaMetrics, ReportHealth, ReportMetrics
from qorgan_contracts.problems import Problem, refusal
from qorgan_runtime.bus import PROBLEM_HEADER, Bus, decoder, encode, subject_of
from qorgan_runtime.clock import Clock
from qorgan_runtime.database import DATABASE_AWAY, Pool, connect_for_keys
from qorgan_runtime.settings import Settings
from qorgan_runtime.telemetry import span

log = structlog.get_logger()

MOST_REQUESTS_AT_ONCE = 512
_FINISH_SECONDS = 3.0

REQUEST_SECONDS = Histogram("qorgan_request_seconds", "Time to answer a request on the bus.", ["subject"])
READY = Gauge("qorgan_ready", "1 while this replica can reach Postgres and NATS.")
FAILURES = Counter("qorgan_failures", "Unexpected errors, by the work that met them.", ["work"])


def as_problem(error: Exception, work: str) -> Problem:
    """What a caller is told of an error. The unexpected ones are logged and counted."""
    if isinstance(error, Problem):
        return error
    if isinstance(error, msgspec.DecodeError | asyncpg.DataError):
        log.info("bad input", work=work, error=type(error).__name__)
        return Problem(400, "invalid_request", "A value in the request is out of range or malformed.")
    if isinstance(error, DATABASE_AWAY):
        log.warning("database unavailable", work=work, error=repr(error))
        return refusal("unavailable")
    FAILURES.labels(work).inc()
    log.error("failed", work=work, exc_info=error)
    return Problem(500, "internal_error", "Something went wrong on our side. It has been logged.")


class Service:
    def __init__(self, name: str, settings: Settings, db: Pool, bus: Bus) -> None:
        self.name = name
        self.settings = settings
        self.db = db
        self.bus = bus
        self.clock = Clock()
        self.stopping = asyncio.Event()
        self.on_stop = AsyncExitStack()
        """Unwound at shutdown, while the bus, the database and background work are still there."""
        self._born = time.monotonic()
        self._started = False
        self._pools: list[Pool] = []
        self._background: set[asyncio.Task[None]] = set()
        self._answering: set[asyncio.Task[None]] = set()

    async def pool_for_keys(self, purpose: str) -> Pool:
        """A second pool, for statements that all go by key. It lasts until shutdown."""
        pool = await connect_for_keys(self.settings.required("database_url"), f"{self.name}-{purpose}")
        self._pools.append(pool)
        return pool

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs until shutdown. If it raises, the replica stops, to be started afresh."""

        def done(task: asyncio.Task[None]) -> None:
            self._background.discard(task)
            if not task.cancelled() and (error := task.exception()):
                log.error("background work failed", exc_info=error)
                self.stopping.set()

        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(done)

    def every(
        self, seconds: float, step: Callable[[], Awaitable[object]], *, or_when: asyncio.Event | None = None
    ) -> None:
        """Takes a step now, and again after `seconds` or once `or_when` is set. Errors are logged."""
        woken = or_when or asyncio.Event()

        async def repeat() -> None:
            loop = asyncio.get_running_loop()
            while True:
                woken.clear()
                try:
                    await step()
                except Exception as error:
                    as_problem(error, getattr(step, "__qualname__", self.name))
                    await asyncio.sleep(min(seconds, 1.0))
                    continue
                alarm = loop.call_later(seconds, woken.set)
                await woken.wait()
                alarm.cancel()

        self.spawn(repeat())

    async def answer[R: Request[Any]](
        self, kind: type[R], handle: Callable[[R], Awaitable[object]], *, every_replica: bool = False
    ) -> None:
        """Answers a kind of request, several at once. Past the bound, callers get `unavailable`."""
        subject, decode = subject_of(kind), decoder(kind)
        timing = REQUEST_SECONDS.labels(subject)

        async def refuse(message: Msg, problem: Problem) -> None:
            await self.bus.send(message.reply, encode(problem.document()), {PROBLEM_HEADER: problem.code})

        async def respond(message: Msg) -> None:
            header = (message.headers or {}).get("traceparent")
            with span(f"process {subject}", header, SpanKind.CONSUMER), timing.time():
                try:
                    await self.bus.send(message.reply, encode(await handle(decode(message.data))))
                except Exception as error:
                    await refuse(message, as_problem(error, subject))

        async def receive(message: Msg) -> None:
            if len(self._answering) >= MOST_REQUESTS_AT_ONCE or self.stopping.is_set():
                await refuse(message, refusal("unavailable"))
                return
            task = asyncio.create_task(respond(message))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

        await self.bus.subscribe(subject, receive, "" if every_replica else self.name)

    async def is_ready(self) -> bool:
        if not self._started or self.stopping.is_set() or not self.bus.nats.is_connected:
            return False
        with suppress(*DATABASE_AWAY):
            async with asyncio.timeout(1):
                return bool(await self.db.fetchval("SELECT true"))
        return False

    async def metrics(self) -> bytes:
        READY.set(await self.is_ready())
        return generate_latest()

    async def announce(self) -> None:
        """Called once the service is wired."""
        replica = f"{socket.gethostname()}:{os.getpid()}"

        async def metrics(_: ReportMetrics) -> ReplicaMetrics:
            return ReplicaMetrics(self.name, replica, (await self.metrics()).decode())

        async def health(_: ReportHealth) -> ReplicaHealth:
            return ReplicaHealth(self.name, replica, await self.is_ready(), time.monotonic() - self._born)

        self._started = True
        await self.answer(ReportMetrics, metrics, every_replica=True)
        await self.answer(ReportHealth, health, every_replica=True)
        await self.bus.flush()

    async def stop(self) -> None:
        self.stopping.set()
        await self.on_stop.aclose()
        if self._answering:
            await asyncio.wait(self._answering, timeout=_FINISH_SECONDS)
        tasks = self._background | self._answering
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for pool in self._pools:
            pool.terminate()
