"""Invitations."""

from litestar import Response, post
from litestar.params import FromPath, JSONBody

from qorgan_contracts.matches import Match
from qorgan_contracts.matchmaking import AcceptInvite, CreateInvite, Invite, InviteBody, Pairing, Who
from qorgan_gateway.call import Call, signed_in
from qorgan_gateway.match_view import match_view


@post("/invites", operation_id="create_invite", guards=[signed_in], status_code=200)
async def create_invite(request: Call, data: JSONBody[InviteBody]) -> Invite:
    """A link to a friendly match."""
    return await request.ask(CreateInvite(Who(request.user.id, request.user.aliases), data.turn_seconds))


@post("/invites/{code:str}/accept", operation_id="accept_invite", guards=[signed_in], status_code=200)
async def accept_invite(request: Call, code: FromPath[str]) -> Response[Match | Pairing]:
    """Starts the match, or answers 202 while a timed invitation waits for its absent creator."""
    pairing = await request.ask(AcceptInvite(Who(request.user.id, request.user.aliases), code))
    if pairing.match is None:
        return Response(pairing, status_code=202)
    return Response(await match_view(request.service, pairing.match))


API = [create_invite, accept_invite]
