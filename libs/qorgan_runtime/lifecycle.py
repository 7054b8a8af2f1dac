"""Starts a service, runs it as a process, and stops it gracefully."""

import asyncio
import gc
import resource
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

import asyncpg
import structlog
import uvloop

from qorgan_runtime import database, telemetry
from qorgan_runtime.bus import Bus
from qorgan_runtime.migrate import migrate
from qorgan_runtime.service import Service
from qorgan_runtime.settings import Settings
lazy from qorgan_runtime.probes import serve_probes

log = structlog.get_logger()

Wire = Callable[[Service], Awaitable[None]]
"""Each service's `service.wire`: it subscribes, spawns and returns."""

_CLOCK_SECONDS = 30
_GC_ALLOCATIONS = 50_000


@asynccontextmanager
async def running(
    name: str, settings: Settings, wire: Wire, packages: Sequence[str]
) -> AsyncIterator[Service]:
    """A service inside this process, after the migrations of `packages`."""
    asyncio.get_running_loop().set_exception_handler(_report_stray_error)
    async with AsyncExitStack() as stack:
        db = await _await_database(settings.required("database_url"), name)
        stack.callback(db.terminate)
        await migrate(db, packages)
        bus = Bus()
        await bus.connect(settings.required("nats_url"), name)
        stack.push_async_callback(bus.close)

        service = Service(name, settings, db, bus)
        stack.push_async_callback(service.stop)
        await service.clock.synchronise(db)
        service.every(_CLOCK_SECONDS, partial(service.clock.synchronise, db))
        service.every(database.COMMAND_TIMEOUT, partial(database.end_frozen_sessions, db))
        service.spawn(bus.watch())
        if settings.health_port:
            await serve_probes(service, settings.health_port)
        await wire(service)
        await service.announce()
        yield service


def _report_stray_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """When a session ends just before a COPY, asyncpg raises to its caller and also complains to the loop."""
    lost = isinstance(context.get("exception"), asyncpg.ConnectionDoesNotExistError)
    if lost or context["message"].startswith("Resetting connection with an active transaction"):
        log.warning("database unavailable", error=context["message"])
    else:
        loop.default_exception_handler(context)


async def _await_database(url: str, name: str) -> database.Pool:
    while True:
        try:
            return await database.connect(url, name)
        except database.DATABASE_AWAY as error:
            log.warning("waiting for the database", error=repr(error))
            await asyncio.sleep(0.5)


def run(name: str, settings: Settings, wire: Wire, packages: Sequence[str]) -> int:
    """Runs a service until SIGTERM or SIGINT, and returns the process's exit status."""

    async def serve() -> None:
        async with running(name, settings, wire, packages) as service:
            # What start-up made lives for ever, and a move leaves no cycles: collect seldom.
            gc.freeze()
            gc.set_threshold(_GC_ALLOCATIONS)
            log.debug("started")
            await service.stopping.wait()

    async def until_signalled() -> int:
        task = asyncio.create_task(serve())
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        with suppress(asyncio.CancelledError):
            await task
        return 0 if task.cancelled() else 1

    telemetry.configure_logs(name, settings.log_level)
    telemetry.configure_traces(name)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # macOS reports no hard limit, and refuses to set that.
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    return uvloop.run(until_signalled())
