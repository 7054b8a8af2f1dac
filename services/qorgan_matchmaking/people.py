"""The accounts behind the ids that invitations hold."""

from collections.abc import Sequence

from qorgan_contracts.matchmaking import Who
from qorgan_runtime import directory
from qorgan_runtime.database import Database


async def all_active(db: Database, ids: Sequence[str]) -> dict[str, Who]:
    """By the id asked for, which may have become an alias. The banned and the deleted are left out."""
    accounts = await directory.accounts(db, ids)
    return {
        id: Who.of(account) for id, account in accounts.items() if not account.banned and not account.deleted
    }


async def active(db: Database, player: str) -> Who | None:
    return (await all_active(db, [player])).get(player)
