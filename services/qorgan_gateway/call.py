"""The request that every route receives, and the guards that routes declare."""

import math
from collections.abc import Callable
from typing import Any, cast

import msgspec
from litestar import Request
from litestar.connection import ASGIConnection
from litestar.datastructures import State
from litestar.exceptions import TooManyRequestsException

from qorgan_contracts import channels
from qorgan_contracts.players import Caller
from qorgan_contracts.problems import REFUSALS, Problem
from qorgan_gateway import limits
from qorgan_gateway.addresses import counted_as
from qorgan_gateway.gateway import Gateway
from qorgan_gateway.limits import Rate
from qorgan_runtime.service import Service

Connection = ASGIConnection[Any, Any, Any, Any]


class Call(Request[Caller, None, State]):
    """Behind the `signed_in` guard, `user` is the caller."""

    @property
    def gateway(self) -> Gateway:
        return cast(Gateway, self.app.state.gateway)

    @property
    def service(self) -> Service:
        return self.gateway.service

    @property
    def address(self) -> str:
        return counted_as(self.client.host) if self.client else ""

    @property
    def token(self) -> str:
        scheme, _, token = self.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    async def ask[T](self, request: channels.Request[T]) -> T:
        return await self.service.bus.ask(request)

    def spend(self, rate: Rate, who: str) -> None:
        if wait := self.gateway.limiter.wait_for(rate, who):
            raise TooManyRequestsException(
                REFUSALS["rate_limited"][1], headers={"Retry-After": str(math.ceil(wait))}
            )

    async def body(self) -> bytes:
        """An empty body counts as `{}`, so its refusal names the fields that are missing."""
        return await super().body() or b"{}"

    async def json(self) -> Any:
        try:
            value = msgspec.json.decode(await self.body())
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Problem(400, "invalid_request", f"The body is not JSON that we can read: {error}") from None
        if not isinstance(value, dict):
            raise Problem(400, "invalid_request", "The body must be a JSON object.")
        _check(value, limits.DEEPEST_NESTING)
        return value


def _check(value: object, depth: int) -> None:
    if isinstance(value, str) and "\0" in value:
        raise Problem(400, "invalid_request", "Text cannot hold a NUL character.")
    if isinstance(value, dict | list):
        if depth == 0:
            raise Problem(400, "invalid_request", f"The body nests more than {limits.DEEPEST_NESTING} deep.")
        for item in value.values() if isinstance(value, dict) else value:
            _check(item, depth - 1)


async def admitted(connection: Connection, _: object) -> None:
    """Guards every route of the API."""
    call = cast(Call, connection)
    call.spend(limits.REQUESTS_AN_ADDRESS, call.address)
    if "\0" in call.scope["path"] or b"%00" in call.scope["query_string"]:
        raise Problem(400, "invalid_request", "An address cannot hold a NUL character.")


async def signed_in(connection: Connection, _: object) -> None:
    """A guest or a registered player who is not banned."""
    call = cast(Call, connection)
    caller = call.scope["user"] = await call.gateway.callers.identify(call.token)
    call.spend(limits.REQUESTS, caller.id)
    call.gateway.callers.note_request(caller.id)


async def maybe_signed_in(connection: Connection, handler: object) -> None:
    """For a route that needs no token: a player who sends one is present, and has their own allowance."""
    if cast(Call, connection).token:
        await signed_in(connection, handler)


async def recognised(connection: Connection, _: object) -> None:
    """A player, banned or not."""
    call = cast(Call, connection)
    call.scope["user"] = await call.gateway.callers.recognise(call.token)


def limited(rate: Rate) -> Callable[[Connection, object], Any]:
    """Counts by player after `signed_in`, and otherwise by address."""

    async def guard(connection: Connection, _: object) -> None:
        call = cast(Call, connection)
        call.spend(rate, call.user.id if "user" in call.scope else call.address)

    return guard
