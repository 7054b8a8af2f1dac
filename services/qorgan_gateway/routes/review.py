"""The engine's opinion of finished matches."""

from typing import cast
from uuid import UUID

from litestar import get
from litestar.params import FromPath

from qorgan_contracts.review import PATIENCE_SECONDS, Review, ReviewMatch
from qorgan_gateway.call import Call, Connection, limited, signed_in
from qorgan_gateway.limits import Rate

REVIEWS = Rate("reviews", 30, 30)
_ANSWER_SECONDS = PATIENCE_SECONDS + 2


async def _maybe_signed_in(connection: Connection, handler: object) -> None:
    """Anyone may read a review, and a player does not share the allowance of their address."""
    if cast(Call, connection).token:
        await signed_in(connection, handler)


@get("/matches/{id:uuid}/review", operation_id="review_match", guards=[_maybe_signed_in, limited(REVIEWS)])
async def review_match(request: Call, id: FromPath[UUID]) -> Review:
    """For each turn of a finished match, the engine's best word and how the played one compares."""
    return await request.service.bus.ask(ReviewMatch(str(id)), _ANSWER_SECONDS)


API = [review_match]
