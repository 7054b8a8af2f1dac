"""Signing in."""

from litestar import post

from qorgan_contracts.players import CreateGuest, Session
from qorgan_gateway.call import Call, limited
from qorgan_gateway.limits import Rate

GUESTS = Rate("guests", 600, 600)


@post("/auth/guest", operation_id="create_guest", guards=[limited(GUESTS)], status_code=200)
async def create_guest(request: Call) -> Session:
    """A new guest account, which can play bots and friends."""
    return await request.ask(CreateGuest())


API = [create_guest]
