"""Wires the players service."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from qorgan_contracts import players
from qorgan_contracts.channels import Request
from qorgan_players import accounts, operators, sessions
from qorgan_runtime.service import Service

_HANDLERS: dict[type[Request[Any]], Callable[[Service, Any], Awaitable[object]]] = {
    players.CreateGuest: sessions.create_guest,
    players.CreateTestAccount: sessions.create_test_account,
    players.SignInWithLaunch: sessions.sign_in_with_launch,
    players.RenewSession: sessions.renew,
    players.SignOut: sessions.sign_out,
    players.ChangeAccount: accounts.change,
    players.DeleteAccount: accounts.delete,
    players.ListBlocks: accounts.list_blocks,
    players.SetBlock: accounts.set_block,
    players.DescribeAccount: accounts.describe,
    players.SetBan: accounts.set_ban,
    players.AddOperator: operators.add,
    players.RemoveOperator: operators.remove,
    players.ListOperators: operators.listing,
}


async def wire(service: Service) -> None:
    for kind, handle in _HANDLERS.items():
        await service.answer(kind, partial(handle, service))
