"""Runs an ASGI application for as long as its service."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from qorgan_runtime.service import Service

BACKLOG = 4096
LARGEST_HEAD = 32 * 1024
REQUEST_SECONDS = 30


class _BoundedProtocol(HttpToolsProtocol):
    """uvicorn's parser would take headers of any size, and a request at any pace."""

    _head_bytes: int | None = 0
    """None while a body is being read."""
    _too_slow: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes and not self.transport.is_closing():
            self._expect_request()
            if self._head_bytes > LARGEST_HEAD:
                self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        if len(self.url) + sum(len(name) + len(value) for name, value in self.headers) > LARGEST_HEAD:
            raise ValueError  # It came in one read. uvicorn answers 400.
        self._head_bytes = None
        self._expect_request()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        self._stop_expecting()
        super().on_message_complete()

    def _expect_request(self) -> None:
        self._too_slow = self._too_slow or self.loop.call_later(REQUEST_SECONDS, self.transport.close)

    def _stop_expecting(self) -> None:
        if self._too_slow:
            self._too_slow.cancel()
            self._too_slow = None


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to the service's life cycle."""
        yield


def serve_http(service: Service, app: Any, listener: socket.socket, **options: Any) -> None:
    server = _Server(
        uvicorn.Config(
            app,
            http=_BoundedProtocol,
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
