"""Links and direct invitations: making them, and ending them without a match."""

import secrets
from datetime import timedelta
from functools import partial

from prometheus_client import Counter

from qorgan_contracts.matchmaking import (
    INVITED,
    CancelInvite,
    CreateInvite,
    DeclineInvite,
    GetInvite,
    Invite,
    Who,
)
from qorgan_contracts.players import BOTS
from qorgan_contracts.problems import Problem
from qorgan_matchmaking import people, store
from qorgan_matchmaking.refusals import refused
from qorgan_matchmaking.store import SQL, Closed, StoredInvite, Terms
from qorgan_matchmaking.views import Views
from qorgan_runtime import directory
from qorgan_runtime.batches import Batches
from qorgan_runtime.service import Service

MOST_OPEN_INVITES = 50
TIMED_LIFE = timedelta(days=1)
UNTIMED_LIFE = timedelta(days=7)
KEPT_AFTER_EXPIRY = timedelta(days=7)
"""For so long, an old link can still say what became of it."""
_PURGED_AT_ONCE = 5000

CREATED = Counter("qorgan_matchmaking_invites", "Invitations made.", ["kind"])


class Invites:
    def __init__(self, service: Service, views: Views) -> None:
        self._service, self._db, self._views = service, service.db, views
        most_open = MOST_OPEN_INVITES if service.settings.rate_limits == "on" else None
        self._new = Batches(service, partial(store.add_invites, service.db, most_open))

    async def create(self, request: CreateInvite) -> Invite:
        """A direct invitation that is already open on the same terms is not made, or announced, again."""
        creator, turn_seconds = request.player, request.turn_seconds
        invitee = (await self.invitable(creator, request.to)).id if request.to else None
        if invitee and (
            same := await store.invite(self._db, "same_invite", creator.id, invitee, turn_seconds)
        ):
            return await self._views.one(same)
        life = TIMED_LIFE if turn_seconds else UNTIMED_LIFE
        invite = await self.add(creator, Terms(creator.ids, invitee, turn_seconds, secrets.randbits(1), life))
        if invite is None:
            raise refused("too_many_invites")
        return invite

    async def invitable(self, creator: Who, player: str) -> Who:
        invitee = await people.active(self._db, player)
        if invitee is None or player in BOTS.values():
            raise Problem(404, "not_found", "There is no such player to invite.")
        if invitee.id == creator.id:
            raise refused("own_invite")
        if await directory.blocks(self._db, invitee.id, creator.id):
            raise refused("blocked")
        return invitee

    async def add(self, creator: Who, terms: Terms) -> Invite | None:
        """Stores and announces it. None if the creator has too many, or the match has an offer already."""
        invite = await self._new.submit(terms)
        if invite is None:
            return None
        CREATED.labels(invite.kind).inc()
        view = await self._views.one(invite, creator)
        await self._views.tell_invitee(view)
        if view.kind == "direct":
            await self._service.bus.publish(INVITED, view)
        return view

    async def get(self, request: GetInvite) -> Invite:
        return await self._views.one(await store.find(self._db, request.code))

    async def cancel(self, request: CancelInvite) -> Invite:
        invite = await store.find(self._db, request.code)
        if invite.creator not in request.player.ids:
            raise refused("not_your_invite")
        return await self._close(invite, "cancelled")

    async def decline(self, request: DeclineInvite) -> Invite:
        """A link stays open for others: declining one only ends the caller's wait on it."""
        invite, ids = await store.find(self._db, request.code), request.player.ids
        if invite.invitee in ids:
            return await self._close(invite, "declined")
        if invite.invitee:
            raise refused("not_invited")
        if invite.acceptor in ids:
            left = await store.invites(self._db, "set_acceptor", invite.code, invite.acceptor, None)
            return await self._after_change(invite.code, left)
        return await self._views.one(invite)

    async def purge(self) -> None:
        while await self._db.fetch(SQL["purge_invites"], KEPT_AFTER_EXPIRY, _PURGED_AT_ONCE):
            pass

    async def _close(self, invite: StoredInvite, state: Closed) -> Invite:
        return await self._after_change(
            invite.code, await store.invites(self._db, "close_invite", invite.code, state)
        )

    async def _after_change(self, code: str, changed: list[StoredInvite]) -> Invite:
        await self._views.tell_of_changes(changed)
        invite = await store.find(self._db, code)
        if invite.match:
            raise refused("invite_taken")
        return await self._views.one(invite)
