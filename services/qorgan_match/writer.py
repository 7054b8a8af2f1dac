"""Takes whatever commands are waiting and settles them as one batch, again and again."""

import asyncio
import time
from contextlib import suppress

from msgspec.structs import replace
from opentelemetry.trace import Span, SpanKind
from prometheus_client import Counter, Gauge, Histogram

from qorgan_contracts.commands import ORDERS, Orders
from qorgan_contracts.matches import ENDINGS, REFUSED_ATTEMPTS
from qorgan_match import side_records, store
from qorgan_match.batch import Batch
from qorgan_match.cache import Cache
from qorgan_match.outbox import Outbox
from qorgan_match.stream import Job
from qorgan_runtime import feeds, telemetry
from qorgan_runtime.chain import Signer
from qorgan_runtime.database import Connection, connect_for_keys
from qorgan_runtime.lexicon import LiveLexicon
from qorgan_runtime.service import Service, as_problem
from qorgan_runtime.silence import Silence

MOST_WAITING = 20_000
LARGEST_BATCH = 500
"""Its entries must fit NATS's default of 1 MiB a message."""
_PAUSE_AFTER_ERROR = 0.25
_BETWEEN_WAKES = 0.4
"""Each wakes four services, which rest at least this long between pages anyway."""

EVENTS = Counter("qorgan_match_events", "Events appended to the move log.")
BATCH_SECONDS = Histogram(
    "qorgan_match_batch_seconds",
    "Time to decide, commit and publish a batch.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
WAITING = Gauge("qorgan_match_waiting_commands", "Commands that wait for a batch.")
CACHED = Gauge("qorgan_match_cached_matches", "Matches held in memory.")


class Writer:
    def __init__(self, service: Service, lexicon: LiveLexicon, signer: Signer) -> None:
        self._service, self._lexicon, self._signer = service, lexicon, signer
        self._cache = Cache()
        self._waiting: list[Job] = []
        self._beat = False
        self._silence = Silence()
        self._ended = asyncio.Event()
        self._work = asyncio.Event()
        self._idle = asyncio.Event()
        self._traced = telemetry.exports_traces()
        WAITING.set_function(lambda: len(self._waiting))
        CACHED.set_function(lambda: len(self._cache))

    async def receive(self, message: Orders) -> None:
        now = self._service.clock.now()
        jobs = [Job(order, now, message.reply, message.confirm) for order in message.orders]
        if self._service.stopping.is_set():
            return  # The sender resends, to a replica that stays.
        if len(self._waiting) >= MOST_WAITING:
            self._fall_silent()
            outbox = Outbox()
            for job in jobs:
                outbox.refuse(job, "unavailable")
            await outbox.send(self._service.bus)
            return
        self._waiting += jobs
        self._beat |= message.beat and self._silence.is_over()
        self._idle.clear()
        self._work.set()

    async def run(self) -> None:
        while True:
            try:
                pool = await connect_for_keys(self._service.settings.required("database_url"), "match-writer")
                try:
                    await self._write_for_ever(await pool.acquire())
                finally:
                    pool.terminate()
            except Exception as error:
                # A commit's outcome may be unknown. Senders resend, and the log then says what happened.
                as_problem(error, "append")
                self._fall_silent()
                self._cache.clear()
                self._waiting.clear()
                self._idle.set()
                await asyncio.sleep(_PAUSE_AFTER_ERROR)

    async def announce_endings(self) -> None:
        while True:
            await self._ended.wait()
            self._ended.clear()
            await feeds.wake(self._service.bus, ENDINGS)
            await asyncio.sleep(_BETWEEN_WAKES)

    def _fall_silent(self) -> None:
        """A full disk or a full queue fails moves, yet might let beats through."""
        self._beat = False
        self._silence.begin()

    async def finish(self) -> None:
        """Lets what has been received be answered before the replica goes."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._idle.wait(), 2)

    async def _write_for_ever(self, db: Connection) -> None:
        while True:
            if not self._waiting and not self._beat:
                self._idle.set()
                self._work.clear()
                await self._work.wait()
            if self._beat:
                self._beat = False
                await store.beat(db)
            if self._waiting:
                jobs, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
                await self._settle(db, jobs)

    async def _settle(self, db: Connection, jobs: list[Job]) -> None:
        began = time.perf_counter()
        spans = _trace(jobs) if self._traced else []
        batch = Batch(db, self._cache, self._lexicon.current, self._signer)
        await batch.settle(jobs)
        self._waiting[:0] = batch.again
        # Recorded before the player is told, so that every refusal they saw is there for an operator.
        recorded = await side_records.record_attempts(db, batch.attempts) if batch.attempts else None
        await batch.outbox.send(self._service.bus)
        if batch.outbox.has_endings:
            self._ended.set()
        if recorded:
            await self._service.bus.publish(REFUSED_ATTEMPTS, recorded)
        for span in spans:
            span.end()
        EVENTS.inc(batch.events)
        BATCH_SECONDS.observe(time.perf_counter() - began)


def _trace(jobs: list[Job]) -> list[Span]:
    """Starts a span for each traced job, and makes it the parent of what the job causes."""
    spans = []
    for place, job in enumerate(jobs):
        if job.order.trace:
            span = telemetry.tracer.start_span(
                f"process {ORDERS.subject}",
                telemetry.parent(job.order.trace),
                SpanKind.CONSUMER,
                {"qorgan.match": job.order.command.match, "messaging.batch.message_count": len(jobs)},
            )
            jobs[place] = replace(job, order=replace(job.order, trace=telemetry.traceparent(span)))
            spans.append(span)
    return spans
