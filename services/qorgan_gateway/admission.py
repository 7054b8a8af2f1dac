"""Turns HTTP requests away at once while too many are being worked on."""

import time
from typing import Any

from litestar.middleware import ASGIMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from qorgan_contracts.problems import refusal
from qorgan_gateway import limits

OVERLOAD_SECONDS = 2.0
"""Refusals that go on for this long are an outage. A single burst, which anyone can send, is not."""
_LULL_SECONDS = 1.0


class Admission(ASGIMiddleware):
    """A request does not count while it waits for its client, so slow clients cannot fill the places."""

    def __init__(self) -> None:
        self._at_work: set[object] = set()
        self._first_refusal = self._last_refusal = 0.0

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        at_work, request, answered = self._at_work, object(), False
        if len(at_work) >= limits.REQUESTS_AT_ONCE:
            now = time.monotonic()
            if now - self._last_refusal > _LULL_SECONDS:
                self._first_refusal = now
            self._last_refusal = now
            if now - self._first_refusal > OVERLOAD_SECONDS:
                scope["app"].state.gateway.courier.fall_silent()
            raise refusal("unavailable")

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
            await next_app(scope, receive_off_the_count, send_off_the_count)
        finally:
            answered = True
            at_work.discard(request)
