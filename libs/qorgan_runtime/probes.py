"""/healthz, /readyz and /metrics on a service's private port."""

import socket
from typing import Any

from qorgan_runtime.http import serve_http
from qorgan_runtime.service import Service


async def serve_probes(service: Service, port: int) -> None:
    async def app(scope: dict[str, Any], _receive: Any, send: Any) -> None:
        match scope["path"]:
            case "/healthz":
                status, body = 200, b"alive\n"
            case "/readyz":
                status, body = (200, b"ready\n") if await service.is_ready() else (503, b"not ready\n")
            case "/metrics":
                status, body = 200, await service.metrics()
            case _:
                status, body = 404, b"not found\n"
        headers = [(b"content-type", b"text/plain; version=0.0.4; charset=utf-8")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    serve_http(service, app, socket.create_server((service.settings.host, port)), ws="none")
