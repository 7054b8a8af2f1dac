"""A player's past matches. Like the matches themselves, they are open to whoever has the id."""

from typing import Annotated
from uuid import UUID

from litestar.params import FromPath, FromQuery, QueryParameter

from qorgan_contracts.analytics import LARGEST_PAGE, GetRecord, MatchPage, PlayerRecord, SearchMatches
from qorgan_contracts.scalars import Mode
from qorgan_gateway.call import Call, limited
from qorgan_gateway.limits import Rate
from qorgan_gateway.routing import get

HISTORIES = Rate("histories", 600, 3000)


@get("/players/{id:uuid}/matches", operation_id="get_history", guards=[limited(HISTORIES)])
async def get_history(
    request: Call,
    id: FromPath[UUID],
    mode: FromQuery[Mode | None] = None,
    cursor: Annotated[str | None, QueryParameter(max_length=80)] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=LARGEST_PAGE)] = 20,
) -> MatchPage:
    """The player's matches that are over, newest first. `next` is the `cursor` of the following page."""
    return await request.ask(SearchMatches(player=str(id), mode=mode, cursor=cursor, limit=limit))


@get("/players/{id:uuid}/record", operation_id="get_record", guards=[limited(HISTORIES)])
async def get_record(request: Call, id: FromPath[UUID]) -> PlayerRecord:
    """The player's wins, losses and draws: in all, by mode and against each bot."""
    return await request.ask(GetRecord(str(id)))


API = [get_history, get_record]
