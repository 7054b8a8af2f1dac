"""Signing in and out."""

from litestar.params import JSONBody

from qorgan_contracts.players import (
    CreateGuest,
    FinishOidc,
    LaunchBody,
    OidcBody,
    OidcStart,
    Player,
    RenewSession,
    Session,
    SignInWithLaunch,
    SignOut,
    SignOutBody,
    StartOidc,
)
from qorgan_gateway.call import Call, limited, signed_in
from qorgan_gateway.limits import Rate
from qorgan_gateway.routing import post
from qorgan_runtime import directory

GUESTS = Rate("guests", 600, 600)
SIGN_INS = Rate("sign_ins", 600, 1200)
# Each is a request to Telegram under our name.
CODE_EXCHANGES = Rate("code_exchanges", 60, 120)
RENEWALS = Rate("renewals", 30, 10)
_EXCHANGE_SECONDS = 12


@post("/auth/guest", operation_id="create_guest", guards=[limited(GUESTS)], status_code=200)
async def create_guest(request: Call) -> Session:
    """A new guest account, which can play bots and friends."""
    return await request.ask(CreateGuest())


@post("/auth/telegram", operation_id="sign_in_with_telegram", guards=[limited(SIGN_INS)], status_code=200)
async def sign_in_with_telegram(request: Call, data: JSONBody[LaunchBody]) -> Session:
    """Exchanges Mini App launch data for a token. A guest's token sent with it ends, and its matches stay."""
    return await request.ask(SignInWithLaunch(data.init_data, await _signing_in_from(request)))


@post("/auth/oidc/start", operation_id="start_oidc", guards=[limited(SIGN_INS)], status_code=200)
async def start_oidc(request: Call) -> OidcStart:
    """Begins Telegram sign-in for an ordinary browser, which keeps `secret` and goes to `url`."""
    return await request.ask(StartOidc())


@post("/auth/oidc/finish", operation_id="finish_oidc", guards=[limited(CODE_EXCHANGES)], status_code=200)
async def finish_oidc(request: Call, data: JSONBody[OidcBody]) -> Session:
    """Exchanges Telegram's code for a token. A guest's token sent with it ends, and its matches stay."""
    return await request.service.bus.ask(FinishOidc(data, await _signing_in_from(request)), _EXCHANGE_SECONDS)


@post("/auth/renew", operation_id="renew_session", guards=[signed_in, limited(RENEWALS)], status_code=200)
async def renew_session(request: Call) -> Session:
    """Gives the token its full life again. It stays the same, so a lost answer signs nobody out."""
    expires_at = await request.ask(RenewSession(directory.token_hash(request.token)))
    return Session(request.token, expires_at, Player(request.user.id, request.user.name))


@post("/auth/sign-out", operation_id="sign_out", guards=[signed_in], status_code=204)
async def sign_out(request: Call, data: JSONBody[SignOutBody | None] = None) -> None:
    """Ends this token, or all of the player's, and closes their sockets."""
    only = None if data and data.everywhere else directory.token_hash(request.token)
    await request.ask(SignOut(request.user.id, only))


async def _signing_in_from(request: Call) -> str | None:
    """A token that has run out is no reason to refuse a sign-in."""
    caller = await request.gateway.callers.find(request.token)
    return caller.id if caller and not caller.registered else None


API = [create_guest, sign_in_with_telegram, start_oidc, finish_oidc, renew_session, sign_out]
