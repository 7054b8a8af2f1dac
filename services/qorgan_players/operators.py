"""Named operators. There are none until somebody with a shell adds one."""

import asyncpg

from qorgan_contracts.players import AddOperator, ListOperators, OperatorListing, RemoveOperator
from qorgan_contracts.problems import Problem
from qorgan_players import names
from qorgan_players.sessions import new_token
from qorgan_runtime.actions import record_action
from qorgan_runtime.database import statements
from qorgan_runtime.directory import token_hash
from qorgan_runtime.service import Service

SQL = statements("qorgan_players", "operators")


async def add(service: Service, request: AddOperator) -> str:
    name, token = names.chosen(request.name), new_token()
    note = f"with Telegram user {request.telegram_id}" if request.telegram_id else ""
    async with service.db.acquire() as db, db.transaction():
        try:
            await db.execute(SQL["add"], name, token_hash(token), request.telegram_id)
        except asyncpg.UniqueViolationError:
            raise Problem(409, "telegram_id_taken", "Another operator has that Telegram account.") from None
        await record_action(db, request.operator, "add_operator", name, note)
    return token


async def remove(service: Service, request: RemoveOperator) -> None:
    name = names.tidy(request.name)
    async with service.db.acquire() as db, db.transaction():
        if not await db.fetchval(SQL["remove"], name):
            raise Problem(404, "not_found", "There is no such operator. See `qorgan operator list`.")
        await record_action(db, request.operator, "remove_operator", name, "")


async def listing(service: Service, _: ListOperators) -> list[OperatorListing]:
    return [OperatorListing(*row) for row in await service.db.fetch(SQL["all"])]
