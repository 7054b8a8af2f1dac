"""Asks the analytics service for an export, one part after another."""

from collections.abc import AsyncIterator

from msgspec.structs import replace

from qorgan_contracts.analytics import ExportPart, ReadExport
from qorgan_runtime.bus import Bus


async def export_parts(bus: Bus, request: ReadExport) -> AsyncIterator[ExportPart]:
    part = await bus.ask(request)
    yield part
    while part.next:
        part = await bus.ask(replace(request, cursor=part.next))
        yield part
