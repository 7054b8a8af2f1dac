"""JSON logs and traces. Neither is ever given a token, a body or a query string."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from random import getrandbits

import structlog
from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from structlog.typing import EventDict, Processor
lazy from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
lazy from opentelemetry.sdk.resources import Resource
lazy from opentelemetry.sdk.trace import TracerProvider
lazy from opentelemetry.sdk.trace.export import BatchSpanProcessor

tracer = trace.get_tracer("qorgan")
_propagator = TraceContextTextMapPropagator()
_unrecorded: ContextVar[str | None] = ContextVar("traceparent", default=None)
"""Stands in for the current span while nobody receives spans, so that logs still share a trace id."""
# Libraries put URLs into their errors: credentials before an @, and Telegram's token in the path.
_SECRET_IN_URL = re.compile(r"(?<=://)[^/@\s\"]+(?=@)|(?<=/bot)\d+:[\w-]+")


@cache
def exports_traces() -> bool:
    """Whether anyone receives spans. If not, moves get none: one costs as much as the move itself."""
    return any(os.environ.get(f"OTEL_EXPORTER_OTLP_{name}") for name in ("ENDPOINT", "TRACES_ENDPOINT"))


def configure_logs(service: str, level: str) -> None:
    def add_context(_logger: object, _method: str, event: EventDict) -> EventDict:
        event["service"] = service
        if header := traceparent():
            event["trace_id"] = header[3:35]
        return event

    def hide_secrets(_logger: object, _method: str, line: object) -> str:
        return _SECRET_IN_URL.sub("***", str(line))

    shared: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        add_context,
        structlog.processors.format_exc_info,
    ]
    render: list[Processor] = [structlog.processors.JSONRenderer(ensure_ascii=False), hide_secrets]
    structlog.configure(
        processors=[*shared, *render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    libraries = logging.StreamHandler(sys.stderr)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *render],
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)


def configure_traces(service: str) -> None:
    if not exports_traces():
        return
    provider = TracerProvider(resource=Resource.create({"service.name": f"qorgan-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)


def traceparent(span: trace.Span | None = None) -> str | None:
    """A span, by default the current one, in the form that travels in a message."""
    if not exports_traces():
        return _unrecorded.get()
    carrier: dict[str, str] = {}
    _propagator.inject(carrier, trace.set_span_in_context(span) if span else None)
    return carrier.get("traceparent")


def parent(header: str | None) -> Context | None:
    return _propagator.extract({"traceparent": header}) if header else None


@contextmanager
def span(
    name: str, header: str | None = None, kind: trace.SpanKind = trace.SpanKind.INTERNAL
) -> Iterator[trace.Span]:
    """A current span. Exceptions are left to the log, which hides secrets in them."""
    if exports_traces():
        with tracer.start_as_current_span(
            name, parent(header), kind, record_exception=False, set_status_on_exception=False
        ) as current:
            yield current
        return
    before = _unrecorded.set(header or f"00-{getrandbits(128):032x}-{getrandbits(64):016x}-00")
    try:
        yield trace.INVALID_SPAN
    finally:
        _unrecorded.reset(before)
