"""Reads what the players service publishes, so that play goes on while it is down.

SQL may also join the view `players.directory (id, account, name, kind, registered, simulated, banned,
deleted)`, in which an alias's row describes the account that it belongs to.
"""

import re
import unicodedata
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from qorgan_contracts.players import Account, Caller, Me, Player
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_runtime", "directory")
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_TELEGRAM_ID = re.compile(r"[0-9]{1,18}")


def token_hash(token: str) -> bytes:
    """Only this is stored, so a copy of the database signs nobody in."""
    return sha256(token.encode()).digest()


def _fields(row: Sequence[Any]) -> list[Any]:
    return [tuple(value) if isinstance(value, list) else value for value in row]


async def callers(db: Database, tokens: Sequence[str]) -> list[Caller | None]:
    hashes = [token_hash(token) for token in tokens]
    found = {row[0]: Caller(*_fields(row[1:])) for row in await db.fetch(SQL["callers"], hashes)}
    return [found.get(digest) for digest in hashes]


async def me(db: Database, token: str) -> Me | None:
    row = await db.fetchrow(SQL["me"], token_hash(token))
    return Me(*_fields(row[:])) if row else None


async def operator(db: Database, token: str) -> str | None:
    """The name of the operator whose own token this is, or whose Telegram account's."""
    name: str | None = await db.fetchval(SQL["operator"], token_hash(token))
    return name


async def players(db: Database, ids: Sequence[str]) -> list[Player]:
    """In the order asked. An alias keeps its id and has its account's name; an unknown id has none."""
    names = {row["id"]: row["name"] for row in await db.fetch(SQL["names"], ids)}
    return [Player(player, names.get(player, "")) for player in ids]


async def accounts(db: Database, ids: Sequence[str]) -> dict[str, Account]:
    """By the id asked for, which for an alias is not the account's own. Unknown ids are left out."""
    return {row[0]: Account(*_fields(row[1:])) for row in await db.fetch(SQL["accounts"], ids)}


async def account(db: Database, player: str) -> Account | None:
    return (await accounts(db, [player])).get(player)


async def search(
    db: Database,
    name: str,
    limit: int = 20,
    offset: int = 0,
    *,
    banned: bool | None = None,
    registered_people: bool = False,
) -> list[Account]:
    """Accounts with this text in their name, in any case: exact matches first, and then the newest."""
    name = unicodedata.normalize("NFKC", name).strip()
    rows = await db.fetch(SQL["search"], name, banned, registered_people, limit, offset)
    return [Account(*_fields(row[:])) for row in rows]


async def find(
    db: Database, text: str, limit: int = 20, offset: int = 0, *, banned: bool | None = None
) -> list[Account]:
    """For operators: by a player's id or link, a Telegram user id, or else a part of the name."""
    player = found[0] if (found := _ID.search(text.lower())) else None
    if _TELEGRAM_ID.fullmatch(text):
        player = await db.fetchval(SQL["by_telegram_id"], int(text))
    if player is None:
        return await search(db, text, limit, offset, banned=banned)
    return [one for one in (await accounts(db, [player])).values() if banned in (None, one.banned)][offset:]


async def blocks(db: Database, player: str, other: str) -> bool:
    """Whether `player` refuses invitations from `other`."""
    return bool(await db.fetchval(SQL["blocks"], player, other))


async def telegram_setup(db: Database) -> tuple[bool, bool, str | None]:
    """Whether there is a bot token, whether there is an OpenID client, and the bot's username."""
    [(telegram, oidc, username)] = await db.fetch(SQL["telegram_setup"])
    return telegram, oidc, username


async def bot_username(db: Database) -> str | None:
    """For `https://t.me/NAME?startapp=…`. None until Telegram has been asked and has answered."""
    return (await telegram_setup(db))[2]
