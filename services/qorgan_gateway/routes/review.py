"""The engine's opinion of finished matches."""

from typing import Annotated
from uuid import UUID

from litestar.params import FromPath, FromQuery, QueryParameter

from qorgan_contracts.analytics import SearchMatches
from qorgan_contracts.review import (
    MOST_MATCHES,
    PATIENCE_SECONDS,
    Agreement,
    MeasureAgreement,
    Review,
    ReviewMatch,
)
from qorgan_contracts.scalars import Mode
from qorgan_gateway.call import Call, limited, maybe_signed_in
from qorgan_gateway.limits import Rate
from qorgan_gateway.operators import operator_only
from qorgan_gateway.routing import get

REVIEWS = Rate("reviews", 30, 30)
_ANSWER_SECONDS = PATIENCE_SECONDS + 2


@get("/matches/{id:uuid}/review", operation_id="review_match", guards=[maybe_signed_in, limited(REVIEWS)])
async def review_match(request: Call, id: FromPath[UUID]) -> Review:
    """For each turn of a finished match, the engine's best word and how the played one compares."""
    return await request.service.bus.ask(ReviewMatch(str(id)), _ANSWER_SECONDS)


@get("/admin/players/{id:uuid}/agreement", operation_id="measure_agreement", guards=[operator_only])
async def measure_agreement(
    request: Call,
    id: FromPath[UUID],
    match: Annotated[list[UUID] | None, QueryParameter(max_items=MOST_MATCHES)] = None,
    mode: FromQuery[Mode | None] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=MOST_MATCHES)] = 10,
) -> Agreement:
    """How often a player chose as the engine would: in each `match` named, or else in their latest."""
    matches = [str(one) for one in match or ()]
    if not matches:
        latest = await request.ask(SearchMatches(player=str(id), mode=mode, limit=limit))
        matches = [summary.id for summary in latest.matches]
    return await request.service.bus.ask(MeasureAgreement(str(id), matches), _ANSWER_SECONDS)


API = [review_match, measure_agreement]
