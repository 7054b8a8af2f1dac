"""Invitations as players see them, and the notices about them."""

from collections.abc import Sequence

from qorgan_contracts.matchmaking import Invite, InviteChanged, Invited, Who
from qorgan_contracts.players import Player
from qorgan_matchmaking import people, store
from qorgan_matchmaking.store import StoredInvite
from qorgan_runtime import directory
from qorgan_runtime.service import Service


class Views:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._bot_username: str | None = None

    async def refresh_bot_username(self) -> None:
        self._bot_username = await directory.bot_username(self._service.db)

    async def one(self, invite: StoredInvite, caller: Who | None = None) -> Invite:
        [view] = await self.many([invite], caller)
        return view

    async def many(self, invites: Sequence[StoredInvite], caller: Who | None = None) -> list[Invite]:
        named = {caller.id: Player(caller.id, caller.name)} if caller else {}
        if others := list({id for invite in invites for id in invite.players} - set(named)):
            named.update(zip(others, await directory.players(self._service.db, others), strict=True))
        return [self._view(invite, named) for invite in invites]

    async def tell_invitee(self, invite: Invite) -> None:
        if invite.to:
            await self._service.bus.notify([(invite.to.id, Invited(invite))])

    async def tell_of_changes(self, invites: Sequence[StoredInvite]) -> None:
        now = self._service.clock.now()
        for invite in invites:
            notice = InviteChanged(invite.code, invite.state_at(now))
            players = await people.all_active(self._service.db, invite.players)
            await self._service.bus.notify((who.id, notice) for who in set(players.values()))

    async def tell_of_codes(self, codes: list[str]) -> None:
        await self.tell_of_changes(await store.invites(self._service.db, "invites", codes))

    def _view(self, invite: StoredInvite, named: dict[str, Player]) -> Invite:
        bot = self._bot_username
        return Invite(
            code=invite.code,
            url=f"{self._service.settings.public_url.rstrip('/')}/invite/{invite.code}",
            telegram_url=f"https://t.me/{bot}?startapp={invite.code}" if bot else None,
            kind=invite.kind,
            state=invite.state_at(self._service.clock.now()),
            creator=named[invite.creator],
            to=named[invite.invitee] if invite.invitee else None,
            acceptor=named[invite.acceptor] if invite.acceptor else None,
            turn_seconds=invite.turn_seconds,
            rematch_of=invite.rematch_of,
            expires_at=invite.expires_at,
            match=invite.match,
        )
