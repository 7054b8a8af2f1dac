"""The service's end of the search worker, a process of low priority that takes one job at a time."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

import msgspec
import structlog
from prometheus_client import Counter, Gauge

from qorgan_bot.jobs import HARD_NODES, Choose, Job, Judge, Judgement
from qorgan_bot.position import Move, Position
from qorgan_contracts.problems import refusal

log = structlog.get_logger()

# Not the very lowest priority, at which a busy machine would leave it next to nothing.
WORKER = ("nice", "-n", "10", sys.executable, "-P", "-m", "qorgan_bot.worker")
UNHURRIED = 16
"""With more jobs waiting than this, each move gets its share of that many moves' nodes."""
MOST_WAITING = 128
_HUNG_SECONDS = 120
_RESTART_SECONDS = 1

WAITING = Gauge("qorgan_bot_searches_waiting", "Jobs that wait for the search worker.")
WORKER_FAILURES = Counter("qorgan_bot_worker_failures", "Search workers that died or hung.")


class Searcher:
    def __init__(self) -> None:
        self._jobs: asyncio.Queue[tuple[Job, asyncio.Future[bytes]]] = asyncio.Queue(MOST_WAITING)
        WAITING.set_function(self._jobs.qsize)

    async def choose(self, position: Position) -> Move:
        nodes = HARD_NODES * UNHURRIED // max(self._jobs.qsize(), UNHURRIED)
        return msgspec.json.decode(await self._ask(Choose(position, nodes)), type=Move)

    async def judge(self, position: Position, played: Move) -> Judgement:
        return msgspec.json.decode(await self._ask(Judge(position, played)), type=Judgement)

    async def run(self) -> None:
        """Keeps a worker running. Jobs wait while it loads, and the service does not."""
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        while True:
            worker = await asyncio.create_subprocess_exec(*WORKER, stdin=PIPE, stdout=PIPE, env=environment)
            try:
                await self._feed(worker)
            except (asyncio.IncompleteReadError, OSError) as error:
                WORKER_FAILURES.inc()
                log.error("search worker lost", error=repr(error))
            finally:
                with suppress(ProcessLookupError):
                    worker.kill()
                await worker.communicate()
            await asyncio.sleep(_RESTART_SECONDS)

    async def _ask(self, job: Job) -> bytes:
        """Raises `unavailable` if too many wait, or if the worker is lost with the job."""
        if self._jobs.full():
            raise refusal("unavailable")
        answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait((job, answer))
        if line := await answer:
            return line
        raise refusal("unavailable")

    async def _feed(self, worker: Process) -> None:
        assert worker.stdin is not None
        assert worker.stdout is not None
        await worker.stdout.readuntil()
        while True:
            job, answer = await self._jobs.get()
            if answer.cancelled():
                continue
            line = b""
            try:
                async with asyncio.timeout(_HUNG_SECONDS):
                    if not worker.stdin.is_closing():
                        worker.stdin.write(msgspec.json.encode(job) + b"\n")
                    line = await worker.stdout.readuntil()
            finally:
                if not answer.cancelled():
                    answer.set_result(line)
