"""Runs an ASGI application for as long as its service."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn

from qorgan_runtime.service import Service

BACKLOG = 4096


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to the service's life cycle."""
        yield


def serve_http(service: Service, app: Any, listener: socket.socket, **options: Any) -> None:
    server = _Server(
        uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_graceful_shutdown=3,
            **options,
        )
    )
    serving = asyncio.create_task(server.serve([listener]))
    serving.add_done_callback(lambda _: service.stopping.set())

    async def stop() -> None:
        server.should_exit = True
        await serving

    service.on_stop.push_async_callback(stop)
