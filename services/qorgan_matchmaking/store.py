"""The service's SQL, and its invitations as they are stored."""

import secrets
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct, field

from qorgan_contracts.matchmaking import InviteKind, InviteState
from qorgan_matchmaking.refusals import refused
from qorgan_runtime.bus import encode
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

    creator_ids: tuple[str, ...]
    """The account, then its aliases."""
    invitee: str | None
    turn_seconds: int | None
    creator_seat: int
    life: timedelta
    rematch_of: str | None = None
    code: str = field(default_factory=lambda: secrets.token_hex(8))


async def invites(db: Database, statement: str, *arguments: object) -> list[StoredInvite]:
    return [StoredInvite(*row) for row in await db.fetch(SQL[statement], *arguments)]


async def invite(db: Database, statement: str, *arguments: object) -> StoredInvite | None:
    return next(iter(await invites(db, statement, *arguments)), None)


async def add_invites(db: Database, most_open: int | None, batch: list[Terms]) -> list[StoredInvite | None]:
    rows = await invites(db, "add_invites", encode(batch).decode(), most_open)
    added = {invite.code: invite for invite in rows}
    return [added.get(terms.code) for terms in batch]


async def find(db: Database, code: str) -> StoredInvite:
    found = await invite(db, "invite", code)
    if found is None:
        raise refused("not_found")
    return found
