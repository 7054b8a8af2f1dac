"""Turns HTTP requests away at once while too many are being worked on."""

import time
from typing import Any

from litestar.types import ASGIApp, Message, Receive, Scope, Send
from prometheus_client import Counter

from qorgan_contracts.problems import refusal
from qorgan_gateway import limits
from qorgan_gateway.app import API_PREFIX
from qorgan_gateway.errors import MEDIA_TYPE, headers_for
from qorgan_runtime.bus import encode
from qorgan_runtime.courier import Courier

OVERLOAD_SECONDS = 2.0
"""Refusals that go on for this long are an outage. A single burst, which anyone can send, is not."""
_LULL_SECONDS = 1.0


_REFUSAL = encode(refusal("unavailable").document())
_REFUSAL_HEADERS = [
    (name.lower().encode(), value.encode())
    for name, value in (
        headers_for(503) | {"Content-Type": MEDIA_TYPE, "Content-Length": str(len(_REFUSAL))}
    ).items()
]
TURNED_AWAY = Counter("qorgan_gateway_turned_away", "API requests refused because too many were at work.")


class Admission:
    """It stands outside Litestar, through which a flood's refusals alone would take all the CPU.

    A request does not count while it waits for its client, so slow clients cannot fill the places.
    """

    def __init__(self, app: ASGIApp, courier: Courier) -> None:
        self._app, self._courier = app, courier
        self._at_work: set[object] = set()
        self._first_refusal = self._last_refusal = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith(API_PREFIX):
            await self._app(scope, receive, send)
        elif len(self._at_work) < limits.REQUESTS_AT_ONCE:
            await self._admit(scope, receive, send)
        else:
            await self._turn_away(send)

    async def _turn_away(self, send: Send) -> None:
        now = time.monotonic()
        if now - self._last_refusal > _LULL_SECONDS:
            self._first_refusal = now
        self._last_refusal = now
        if now - self._first_refusal > OVERLOAD_SECONDS:
            self._courier.silence.begin()
        TURNED_AWAY.inc()
        await send({"type": "http.response.start", "status": 503, "headers": _REFUSAL_HEADERS})
        await send({"type": "http.response.body", "body": _REFUSAL, "more_body": False})

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        at_work, request, answered = self._at_work, object(), False

        async def receive_off_the_count() -> Any:
            at_work.discard(request)
            message = await receive()
            if not answered:
                at_work.add(request)
            return message

        async def send_off_the_count(message: Message) -> None:
            nonlocal answered
            answered = True
            at_work.discard(request)
            await send(message)

        at_work.add(request)
        try:
            await self._app(scope, receive_off_the_count, send_off_the_count)
        finally:
            answered = True
            at_work.discard(request)
