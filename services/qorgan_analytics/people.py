"""The accounts behind the ids that matches hold."""

from collections.abc import Iterable

from qorgan_contracts.players import Player
from qorgan_contracts.problems import Problem
from qorgan_runtime import directory
from qorgan_runtime.database import Database


async def account(db: Database, player: str) -> tuple[Player, list[str]]:
    """The account that an id belongs to, and every id under which it has played."""
    found = await directory.account(db, player)
    if found is None:
        raise Problem(404, "not_found", "There is no such player.")
    return Player(found.id, found.name), [found.id, *found.aliases]


async def named(db: Database, ids: Iterable[str]) -> dict[str, Player]:
    unknown = {player: Player(player, "") for player in ids}
    accounts = await directory.accounts(db, list(unknown))
    return unknown | {player: Player(found.id, found.name) for player, found in accounts.items()}
