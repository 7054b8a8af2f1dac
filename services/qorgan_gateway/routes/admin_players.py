"""Operators look players up, and ban them."""

from typing import Annotated
from uuid import UUID

from litestar.params import FromPath, JSONBody, QueryParameter

from qorgan_contracts.players import AccountDetail, Accounts, BanBody, DescribeAccount, Operator, SetBan
from qorgan_gateway.call import Call
from qorgan_gateway.operators import operator_name, operator_only
from qorgan_gateway.routing import get, post
from qorgan_runtime import directory


@get("/admin/me", operation_id="get_operator", guards=[operator_only])
async def get_operator(request: Call) -> Operator:
    """The operator whom the token stands for."""
    return Operator(operator_name(request))


@get("/admin/players", operation_id="find_players", guards=[operator_only])
async def find_players(
    request: Call,
    q: Annotated[str, QueryParameter(max_length=200)] = "",
    banned: Annotated[bool | None, QueryParameter()] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=200)] = 50,
    offset: Annotated[int, QueryParameter(ge=0, le=10_000)] = 0,
) -> Accounts:
    """Players by id, link, Telegram user id or a part of the name: exact matches, then the newest."""
    return Accounts(await directory.find(request.service.db, q, limit, offset, banned=banned))


@get("/admin/players/{id:uuid}", operation_id="describe_player", guards=[operator_only])
async def describe_player(request: Call, id: FromPath[UUID]) -> AccountDetail:
    """An account, with its aliases and its bans."""
    return await request.ask(DescribeAccount(str(id)))


@post("/admin/players/{id:uuid}/ban", operation_id="ban", guards=[operator_only], status_code=200)
async def ban(request: Call, id: FromPath[UUID], data: JSONBody[BanBody]) -> AccountDetail:
    """Refuses the player's requests and sign-ins, and closes their sockets."""
    return await request.ask(SetBan(str(id), True, operator_name(request), data.reason))


@post("/admin/players/{id:uuid}/unban", operation_id="unban", guards=[operator_only], status_code=200)
async def unban(request: Call, id: FromPath[UUID], data: JSONBody[BanBody]) -> AccountDetail:
    """Lets the player back in, with the tokens that they had."""
    return await request.ask(SetBan(str(id), False, operator_name(request), data.reason))


API = [get_operator, find_players, describe_player, ban, unban]
