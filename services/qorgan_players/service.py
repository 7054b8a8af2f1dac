"""Wires the players service."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from qorgan_contracts import players
from qorgan_contracts.channels import Request
from qorgan_players import accounts, cleanup, operators, sessions
from qorgan_players.telegram import setup
from qorgan_players.telegram.bot_api import BotApi
from qorgan_players.telegram.lookout import Lookout
from qorgan_players.telegram.speaker import Speaker
from qorgan_runtime.service import Service

_HANDLERS: dict[type[Request[Any]], Callable[[Service, Any], Awaitable[object]]] = {
    players.CreateGuest: sessions.create_guest,
    players.CreateTestAccount: sessions.create_test_account,
    players.SignInWithLaunch: sessions.sign_in_with_launch,
    players.StartOidc: sessions.start_oidc,
    players.FinishOidc: sessions.finish_oidc,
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
    await cleanup.start(service)
    await setup.publish(service.db, service.settings)
    if token := setup.bot_token(service.settings):
        api = BotApi(service.settings.telegram_api_url, token)
        service.spawn(api.stay_open())
        Speaker(service, api).start()
        await Lookout(service).start()
