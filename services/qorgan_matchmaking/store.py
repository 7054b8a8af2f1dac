"""The service's SQL, and its invitations as they are stored."""

import secrets
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct

from qorgan_contracts.matchmaking import InviteKind, InviteState, Who
from qorgan_contracts.problems import Problem
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_matchmaking", "store")

Closed = Literal["declined", "cancelled", "withdrawn", "expired"]


class StoredInvite(Struct, frozen=True):
    code: str
    creator: str
    invitee: str | None
    turn_seconds: int | None
    rematch_of: str | None
    creator_seat: int
    state: Literal["open", "started"] | Closed
    acceptor: str | None
    match: str | None
    created_at: datetime
    expires_at: datetime

    @property
    def kind(self) -> InviteKind:
        return "rematch" if self.rematch_of else "direct" if self.invitee else "link"

    @property
    def players(self) -> list[str]:
        return [id for id in dict.fromkeys((self.creator, self.invitee, self.acceptor)) if id]

    def state_at(self, now: datetime) -> InviteState:
        if self.state != "open":
            return self.state
        return "expired" if now >= self.expires_at else "waiting" if self.acceptor else "open"


class Terms(Struct, frozen=True):
    """What a new invitation says."""

    creator: Who
    invitee: str | None
    turn_seconds: int | None
    creator_seat: int
    life: timedelta
    rematch_of: str | None = None


async def invites(db: Database, statement: str, *arguments: object) -> list[StoredInvite]:
    return [StoredInvite(*row) for row in await db.fetch(SQL[statement], *arguments)]


async def invite(db: Database, statement: str, *arguments: object) -> StoredInvite | None:
    return next(iter(await invites(db, statement, *arguments)), None)


async def add_invite(db: Database, terms: Terms, most_open: int | None) -> StoredInvite | None:
    return await invite(
        db,
        "add_invite",
        secrets.token_hex(8),
        terms.creator.ids,
        terms.invitee,
        terms.turn_seconds,
        terms.rematch_of,
        terms.creator_seat,
        terms.life,
        most_open,
    )


async def find(db: Database, code: str) -> StoredInvite:
    found = await invite(db, "invite", code)
    if found is None:
        raise Problem(404, "not_found", "There is no such invitation.")
    return found
