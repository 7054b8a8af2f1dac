"""What players do to their own accounts, and operators to anybody's."""

from msgspec.structs import asdict

from qorgan_contracts.players import (
    AccountDetail,
    BanRecord,
    ChangeAccount,
    DeleteAccount,
    DescribeAccount,
    ListBlocks,
    Player,
    Players,
    SetBan,
    SetBlock,
)
from qorgan_contracts.problems import Problem
from qorgan_players import names, sessions
from qorgan_players.changes import changing
from qorgan_runtime import directory
from qorgan_runtime.actions import record_action
from qorgan_runtime.database import Connection, statements
from qorgan_runtime.service import Service

SQL = statements("qorgan_players", "accounts")
BLOCKS_A_PLAYER = 1000


def _no_such_player() -> Problem:
    return Problem(404, "not_found", "There is no such player.")


async def _lock_own(db: Connection, player: str) -> str:
    """Returns the account's kind. It may have been deleted or merged since the gateway read the token."""
    kind: str | None = await db.fetchval(SQL["lock"], player)
    if kind is None:
        raise Problem(401, "unauthorized", "The session has ended.")
    return kind


async def change(service: Service, request: ChangeAccount) -> None:
    wanted, name = request.changes, None
    async with changing(service) as (db, changed):
        kind = await _lock_own(db, request.player)
        if wanted.name is not None:
            name = names.chosen(wanted.name, simulated=kind == "simulated")
            changed.add(request.player)
        await db.execute(SQL["change"], request.player, name, wanted.notices, wanted.may_write)


async def delete(service: Service, request: DeleteAccount) -> None:
    async with changing(service) as (db, changed):
        await _lock_own(db, request.player)
        await db.execute(SQL["delete"], request.player, names.DELETED)
        await sessions.end(db, request.player)
        changed.add(request.player)


async def list_blocks(service: Service, request: ListBlocks) -> Players:
    return Players([Player(*row) for row in await service.db.fetch(SQL["blocked"], request.player)])


async def set_block(service: Service, request: SetBlock) -> None:
    async with service.db.acquire() as db, db.transaction():
        player, other = [await db.fetchval(SQL["hold"], one) for one in (request.player, request.other)]
        if other is None:
            raise _no_such_player()
        if other == player:
            raise Problem(422, "own_account", "You cannot block yourself.")
        await db.execute(SQL["block" if request.blocked else "unblock"], player, other)
        if request.blocked and await db.fetchval(SQL["count_blocks"], player) > BLOCKS_A_PLAYER:
            raise Problem(409, "too_many_blocks", f"You can block at most {BLOCKS_A_PLAYER} players.")


async def describe(service: Service, request: DescribeAccount) -> AccountDetail:
    account = await directory.account(service.db, request.player)
    if account is None:
        raise _no_such_player()
    [detail] = await service.db.fetch(SQL["detail"], account.id)
    bans = [BanRecord(*row) for row in await service.db.fetch(SQL["bans"], account.id)]
    return AccountDetail(**asdict(account), **dict(detail.items()), bans=bans)


async def set_ban(service: Service, request: SetBan) -> AccountDetail:
    """Asking for what is already so changes nothing, and records nothing."""
    if not request.reason.strip():
        raise Problem(400, "invalid_request", "Give a reason.")
    async with changing(service) as (db, changed):
        account = await db.fetchrow(SQL["lock_any"], request.player)
        if account is None:
            raise _no_such_player()
        if account["kind"] == "bot":
            raise Problem(422, "bot_account", "A bot cannot be banned.")
        player, action = account["id"], "ban" if request.banned else "unban"
        if await db.fetchval(SQL["set_ban"], player, request.banned, request.operator, request.reason):
            await record_action(db, request.operator, action, player, request.reason)
            changed.add(player)
    return await describe(service, DescribeAccount(player))
