"""Links, direct invitations and rematches, which are all friendly."""

from typing import Annotated
from uuid import UUID

from litestar import Response
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, JSONBody, PathParameter

from qorgan_contracts.matches import Match
from qorgan_contracts.matchmaking import (
    AcceptInvite,
    AskForRematch,
    CancelInvite,
    CreateInvite,
    DeclineInvite,
    GetInvite,
    GetLobby,
    Invite,
    InviteBody,
    Lobby,
    Pairing,
    Who,
)
from qorgan_gateway.call import Call, limited, maybe_signed_in, signed_in
from qorgan_gateway.limits import Rate
from qorgan_gateway.routing import delete, get, post

INVITES = Rate("invites", 100, 60)
DIRECT_INVITES = Rate("direct_invites", 30, 6)
REMATCHES = Rate("rematches", 200, 120)

Code = Annotated[str, PathParameter(max_length=64)]


@post("/invites", operation_id="create_invite", guards=[signed_in, limited(INVITES)], status_code=200)
async def create_invite(request: Call, data: JSONBody[InviteBody]) -> Invite:
    """A link to a friendly match, or with `to` an invitation that only that player can accept."""
    if data.to:
        request.spend(DIRECT_INVITES, request.user.id)
    return await request.ask(CreateInvite(Who.of(request.user), data.turn_seconds, data.to))


@get("/invites/{code:str}", operation_id="get_invite", guards=[maybe_signed_in])
async def get_invite(request: Call, code: Code) -> Invite:
    """An invitation as it stands. Reading it takes no seat."""
    return await request.ask(GetInvite(code))


@post(
    "/invites/{code:str}/accept",
    operation_id="accept_invite",
    guards=[signed_in],
    status_code=200,
    responses={202: ResponseSpec(Pairing, description="It will start once both players are present.")},
)
async def accept_invite(request: Call, code: Code) -> Response[Match | Pairing]:
    """Starts the match, or answers 202 while a timed invitation waits for its absent creator."""
    pairing = await request.ask(AcceptInvite(Who.of(request.user), code))
    if pairing.match is None:
        return Response(pairing, status_code=202)
    return Response(await request.gateway.matches.get(pairing.match))


@post("/invites/{code:str}/decline", operation_id="decline_invite", guards=[signed_in], status_code=200)
async def decline_invite(request: Call, code: Code) -> Invite:
    """Declines a direct invitation or a rematch, or stops waiting on a link."""
    return await request.ask(DeclineInvite(Who.of(request.user), code))


@delete("/invites/{code:str}", operation_id="cancel_invite", guards=[signed_in], status_code=200)
async def cancel_invite(request: Call, code: Code) -> Invite:
    """Cancels one's own invitation or offer of a rematch."""
    return await request.ask(CancelInvite(Who.of(request.user), code))


@post(
    "/matches/{id:uuid}/rematch",
    operation_id="ask_for_rematch",
    guards=[signed_in, limited(REMATCHES)],
    status_code=200,
)
async def ask_for_rematch(request: Call, id: FromPath[UUID]) -> Invite:
    """Offers or accepts a rematch, with seats swapped. `match` is set once both have asked."""
    return await request.ask(AskForRematch(Who.of(request.user), str(id)))


@get("/lobby", operation_id="get_lobby", guards=[signed_in])
async def get_lobby(request: Call) -> Lobby:
    """The caller's open matches and invitations."""
    return await request.ask(GetLobby(Who.of(request.user)))


API = [create_invite, get_invite, accept_invite, decline_invite, cancel_invite, ask_for_rematch, get_lobby]
