"""A span and a timing for each HTTP request, named by its route and never by its address."""

import time

from litestar.middleware import ASGIMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from opentelemetry.trace import SpanKind
from prometheus_client import Histogram

from qorgan_runtime.telemetry import span

HTTP_SECONDS = Histogram(
    "qorgan_http_seconds",
    "Time until an HTTP answer begins.",
    ["route", "status"],
    buckets=(0.0025, 0.01, 0.025, 0.1, 0.25, 1, 5),
)


class Observe(ASGIMiddleware):
    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        route, began = f"{scope.get('method')} {scope['path_template']}", time.perf_counter()

        async def observed_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                current.set_attribute("http.response.status_code", message["status"])
                HTTP_SECONDS.labels(route, message["status"]).observe(time.perf_counter() - began)
            await send(message)

        with span(route, kind=SpanKind.SERVER) as current:
            await next_app(scope, receive, observed_send)
