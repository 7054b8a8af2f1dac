"""Accounts and sessions."""

from datetime import datetime

from msgspec import Struct

from qorgan_contracts.channels import Feed, Request
from qorgan_contracts.scalars import Level

BOTS: dict[Level, str] = {
    "easy": "00000000-0000-4000-8000-000000000001",
    "medium": "00000000-0000-4000-8000-000000000002",
    "hard": "00000000-0000-4000-8000-000000000003",
}


class Player(Struct, frozen=True):
    id: str
    name: str


class Session(Struct, frozen=True):
    token: str
    expires_at: datetime
    player: Player


class Caller(Struct, frozen=True):
    """Whom a token stands for."""

    id: str
    name: str
    aliases: tuple[str, ...]
    registered: bool
    """Signed in with Telegram, or a test account: may play rated matches."""
    banned: bool
    telegram_id: int | None
    expires_at: datetime


class CreateGuest(Request[Session], tag="players.create_guest", frozen=True):
    pass


class AccountChange(Struct, tag="account_change", frozen=True):
    """Something about an account changed: whoever holds a copy reads it again."""

    player: str


ACCOUNT_CHANGES = Feed("players.changes", AccountChange, "Sign-ins, renames, bans, merges and deletions.")
