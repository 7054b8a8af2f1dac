"""Reading a match, and moving in it. A match has no secrets: whoever has its id may read it."""

from typing import Annotated
from uuid import UUID

from litestar.params import FromPath, JSONBody, QueryParameter

from qorgan_contracts.commands import Pass, Play, PlayerCommand, Resign
from qorgan_contracts.matches import Events, Match, MoveBody, PassBody, ResignBody
from qorgan_contracts.problems import Problem, refusal
from qorgan_gateway.call import Call, signed_in
from qorgan_gateway.routing import get, post
from qorgan_runtime import move_log


@get("/matches/{id:uuid}", operation_id="get_match")
async def get_match(request: Call, id: FromPath[UUID]) -> Match:
    """The match as it stands."""
    return await request.gateway.matches.get(str(id))


@get("/matches/{id:uuid}/events", operation_id="get_events")
async def get_events(
    request: Call, id: FromPath[UUID], after: Annotated[int, QueryParameter(ge=0, le=2**31 - 1)] = 0
) -> Events:
    """The match's log after a `seq`, with each entry's hash."""
    return Events((await move_log.entries(request.service.db, str(id)))[after:])


@post("/matches/{id:uuid}/moves", operation_id="play", guards=[signed_in], status_code=200)
async def play(request: Call, id: FromPath[UUID], data: JSONBody[MoveBody]) -> Match:
    """Plays the word that the cells spell."""
    return await _command(request, Play(data.id, str(id), data.turn, data.cells))


@post("/matches/{id:uuid}/pass", operation_id="pass_turn", guards=[signed_in], status_code=200)
async def pass_turn(request: Call, id: FromPath[UUID], data: JSONBody[PassBody]) -> Match:
    """Passes. Two passes in a row end the match."""
    return await _command(request, Pass(data.id, str(id), data.turn))


@post("/matches/{id:uuid}/resign", operation_id="resign", guards=[signed_in], status_code=200)
async def resign(request: Call, id: FromPath[UUID], data: JSONBody[ResignBody]) -> Match:
    """Leaves the match, which is a loss."""
    return await _command(request, Resign(data.id, str(id)))


async def _command(request: Call, command: PlayerCommand) -> Match:
    gateway, caller = request.gateway, request.user
    if gateway.limiter.holds_back(command, caller.id):
        raise refusal("rate_limited")
    try:
        seq = await gateway.courier.send(command, caller.id, caller.aliases)
    except Problem as problem:
        gateway.limiter.count_refusal(caller.id, problem.code)
        raise
    return await request.gateway.matches.get(command.match, as_of=seq)


API = [get_match, get_events, play, pass_turn, resign]
