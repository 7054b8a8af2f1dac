"""Takes a connection that asks for an upgrade from uvicorn, and gives it to picows.

ASGI costs a queue, a task switch and a dict for each message. picows calls the session straight from the
socket's read, on the same port as the HTTP routes.
"""

import asyncio
import logging
import socket
from typing import Any, cast

import picows.picows
from picows import WSAutoPingStrategy, WSUpgradeRequest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from qorgan_gateway import limits
from qorgan_gateway.addresses import counted_as
from qorgan_gateway.gateway import Gateway
from qorgan_gateway.sockets.session import Session

PATH = b"/api/v1/ws"
_PING_SECONDS = 20
_READ_BUFFER = 2048
_KERNEL_BUFFER = 64 * 1024

# What picows logs is a client's bad framing, which that client is told of.
_quiet = logging.LoggerAdapter(logging.getLogger("picows"))
_quiet.setLevel(logging.CRITICAL)


class Upgrade(asyncio.Protocol):
    def __init__(self, gateway: Gateway, *, config: Any, **_: object) -> None:
        self._gateway = gateway
        self._proxies: ProxyHeadersMiddleware = config.loaded_app

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        """uvicorn passes the whole request at once."""
        protocol = picows.picows.WSProtocol(  # type: ignore[attr-defined]
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=self._session,
            logger=_quiet,
            disconnect_on_exception=True,
            websocket_handshake_timeout=limits.HELLO_SECONDS,
            enable_auto_ping=True,
            auto_ping_idle_timeout=_PING_SECONDS,
            auto_ping_reply_timeout=_PING_SECONDS,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=True,
            max_frame_size=limits.LARGEST_FRAME,
            extra_headers=None,
            read_buffer_init_size=_READ_BUFFER,
        )
        transport = self._transport
        transport.set_write_buffer_limits(limits.UNREAD_BYTES_A_SOCKET)
        # Left alone, the kernel would keep megabytes for a socket that never reads.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        transport.set_protocol(protocol)
        protocol.connection_made(transport)
        while data and not transport.is_closing():
            buffer = protocol.get_buffer(-1)
            taken, data = data[: len(buffer)], data[len(buffer) :]
            buffer[: len(taken)] = taken
            protocol.buffer_updated(len(taken))
        # uvloop chooses between plain and buffered reads when reading starts.
        transport.pause_reading()
        transport.resume_reading()

    def _session(self, request: WSUpgradeRequest) -> Session | None:
        if request.path.partition(b"?")[0] != PATH:
            return None
        address = self._transport.get_extra_info("peername")[0]
        forwarded = ",".join(request.headers.getall("x-forwarded-for", ()))
        if forwarded and address in self._proxies.trusted_hosts:
            address = self._proxies.trusted_hosts.get_trusted_client_address(forwarded)[0]
        return Session(self._gateway, counted_as(address))
