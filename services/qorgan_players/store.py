"""Accounts and their sessions."""

import secrets
from datetime import timedelta

from qorgan_contracts.players import Player, Session
from qorgan_runtime.database import Database, statements
from qorgan_runtime.directory import token_hash

SQL = statements("qorgan_players", "store")
SESSION_LENGTH = timedelta(days=90)


async def create_guest(db: Database) -> Session:
    name, token = f"Қонақ {1000 + secrets.randbelow(9000)}", secrets.token_urlsafe(32)
    [(player, expires_at)] = await db.fetch(SQL["create_guest"], name, token_hash(token), SESSION_LENGTH)
    return Session(token, expires_at, Player(player, name))
