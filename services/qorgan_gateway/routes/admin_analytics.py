"""Statistics, exports and the live feed, for operators."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Annotated

from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.response import Stream

from qorgan_contracts.analytics import (
    LARGEST_FEED_PAGE,
    LONGEST_WAIT_SECONDS,
    Dataset,
    ExportFormat,
    FarmingPairs,
    FeedPage,
    FindFarming,
    GetOverview,
    Overview,
    Period,
    ReadExport,
    ReadFeed,
)
from qorgan_contracts.problems import Problem
from qorgan_gateway.call import Call
from qorgan_gateway.operators import operator_only
from qorgan_gateway.routing import get
from qorgan_runtime.bus import ANSWER_SECONDS
from qorgan_runtime.exports import export_parts

Time = Annotated[
    str | None, QueryParameter(max_length=40, description="A date or a time in ISO 8601, by default UTC.")
]
_MEDIA_TYPES = {"csv": "text/csv", "ndjson": "application/x-ndjson"}


@get("/admin/overview", operation_id="get_overview", guards=[operator_only])
async def get_overview(request: Call, period: FromQuery[Period] = "day") -> Overview:
    """Matches, players, waits, lengths, results, ratings and words, for the period that ends now."""
    return await request.ask(GetOverview(period))


@get("/admin/farming", operation_id="find_farming", guards=[operator_only])
async def find_farming(request: Call) -> FarmingPairs:
    """Pairs whose rated matches keep ending almost at once."""
    return await request.ask(FindFarming())


@get(
    "/admin/exports/{dataset:str}", operation_id="export_data", guards=[operator_only], media_type="text/csv"
)
async def export_data(
    request: Call,
    dataset: FromPath[Dataset],
    format: FromQuery[ExportFormat] = "csv",
    since: Time = None,
    until: Time = None,
) -> Stream:
    """Streams matches or rating changes from `since` up to but not including `until`, oldest first."""
    parts = export_parts(request.service.bus, ReadExport(dataset, format, _time(since), _time(until)))
    # Read before the answer begins, while a refusal can still be a problem document.
    first = await anext(parts)

    async def texts() -> AsyncIterator[str]:
        yield first.text
        async for part in parts:
            yield part.text

    headers = {"Content-Disposition": f'attachment; filename="{dataset}.{format}"'}
    return Stream(texts(), media_type=_MEDIA_TYPES[format], headers=headers)


def _time(text: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(text) if text else None
    except ValueError:
        raise Problem(
            400, "invalid_request", "Give a time as in 2030-01-31 or 2030-01-31T18:00:00Z."
        ) from None


@get("/admin/feed", operation_id="read_feed", guards=[operator_only])
async def read_feed(
    request: Call,
    cursor: Annotated[str | None, QueryParameter(max_length=80)] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=LARGEST_FEED_PAGE)] = LARGEST_FEED_PAGE,
    wait: Annotated[int, QueryParameter(ge=0, le=LONGEST_WAIT_SECONDS)] = 0,
) -> FeedPage:
    """Results, voids and rating changes after a cursor, waiting up to `wait` seconds for the first."""
    return await request.service.bus.ask(ReadFeed(cursor, limit, wait), wait + ANSWER_SECONDS)


API = [get_overview, find_farming, export_data, read_feed]
