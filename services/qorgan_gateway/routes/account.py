"""A player's own account and blocks, and finding somebody to invite."""

from typing import Annotated
from uuid import UUID, uuid4

from litestar.params import FromPath, JSONBody, QueryParameter

from qorgan_contracts.commands import Resign
from qorgan_contracts.players import (
    LONGEST_NAME,
    Caller,
    ChangeAccount,
    DeleteAccount,
    ListBlocks,
    Me,
    MeBody,
    Player,
    Players,
    SetBlock,
)
from qorgan_contracts.problems import Problem
from qorgan_gateway.call import Call, limited, recognised, signed_in
from qorgan_gateway.callers import unauthorized
from qorgan_gateway.limits import Rate
from qorgan_gateway.routing import delete, get, patch, put
from qorgan_runtime import directory, move_log

ACCOUNT_EDITS = Rate("account_edits", 60, 30)
SEARCHES = Rate("player_searches", 60, 60)
_EDITING = [signed_in, limited(ACCOUNT_EDITS)]


@get("/me", operation_id="get_me", guards=[signed_in])
async def get_me(request: Call) -> Me:
    """The caller's account."""
    return await _me(request)


@patch("/me", operation_id="change_me", guards=_EDITING)
async def change_me(request: Call, data: JSONBody[MeBody]) -> Me:
    """Chooses a display name, turns Telegram notices on or off, or records leave to write."""
    await request.ask(ChangeAccount(request.user.id, data))
    return await _me(request)


@delete("/me", operation_id="delete_me", guards=[recognised])
async def delete_me(request: Call) -> None:
    """Resigns open matches, removes the name and ends every session. A banned player may do this too."""
    await _resign_everywhere(request, request.user)
    await request.ask(DeleteAccount(request.user.id))


@get("/me/blocks", operation_id="list_blocks", guards=[signed_in])
async def list_blocks(request: Call) -> Players:
    """Those whose invitations the caller refuses."""
    return await request.ask(ListBlocks(request.user.id))


@put("/me/blocks/{id:uuid}", operation_id="block", guards=_EDITING, status_code=204)
async def block(request: Call, id: FromPath[UUID]) -> None:
    """Refuses a player's invitations from now on."""
    await request.ask(SetBlock(request.user.id, str(id), blocked=True))


@delete("/me/blocks/{id:uuid}", operation_id="unblock", guards=_EDITING)
async def unblock(request: Call, id: FromPath[UUID]) -> None:
    """Takes a player's invitations again."""
    await request.ask(SetBlock(request.user.id, str(id), blocked=False))


@get("/players", operation_id="search_players", guards=[signed_in, limited(SEARCHES)])
async def search_players(
    request: Call, name: Annotated[str, QueryParameter(pattern=r"\S.*\S", max_length=LONGEST_NAME)]
) -> Players:
    """Up to 20 registered players with this text in their name."""
    found = await directory.search(request.service.db, name, banned=False, registered_people=True)
    return Players([Player(account.id, account.name) for account in found])


async def _me(request: Call) -> Me:
    me = await directory.me(request.service.db, request.token)
    if me is None:
        raise unauthorized()
    return me


async def _resign_everywhere(request: Call, caller: Caller) -> None:
    """Or the opponent in an untimed match would wait for ever."""
    for match in await move_log.open_matches(request.service.db, [caller.id, *caller.aliases]):
        try:
            await request.gateway.courier.send(Resign(str(uuid4()), match.match), caller.id, caller.aliases)
        except Problem as problem:
            # A match that has just ended, or is damaged, needs no resignation.
            if problem.status >= 500:
                raise


API = [get_me, change_me, delete_me, list_blocks, block, unblock, search_players]
