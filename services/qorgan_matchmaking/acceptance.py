"""Turns an accepted invitation into a match. No clock starts on an absent player."""

from contextlib import suppress

from msgspec import Struct

from qorgan_contracts.matchmaking import AcceptInvite, Pairing, Who
from qorgan_contracts.problems import Problem, refusal
from qorgan_matchmaking import people, store
from qorgan_matchmaking.refusals import refused
from qorgan_matchmaking.starts import Claim, Proposal, Starts, all_of
from qorgan_matchmaking.store import StoredInvite
from qorgan_matchmaking.views import Views
from qorgan_runtime import directory
from qorgan_runtime.batches import Batches
from qorgan_runtime.presence import present
from qorgan_runtime.service import Service

TRIES = 3
"""Whoever loses a race for an invitation reads it again, and nearly always finds it settled."""
_WAITING_A_PAGE = 1000
_LOWEST_ID = "00000000-0000-0000-0000-000000000000"


class _Found(Struct, frozen=True):
    invite: StoredInvite
    creator: Who | None
    blocked: bool


class Acceptance:
    def __init__(self, service: Service, starts: Starts, views: Views) -> None:
        self._service, self._db, self._starts, self._views = service, service.db, starts, views
        self._reads = Batches(service, self._read)
        # Several at once, because asking after someone who is absent takes a while.
        self._presence = Batches(service, self._ask_gateways, at_once=8)

    async def accept(self, request: AcceptInvite) -> Pairing:
        for _ in range(TRIES):
            found = await self._reads.submit(request)
            if found is None:
                raise refused("not_found")
            if pairing := await self._try(found, request.player):
                return pairing
        raise refusal("unavailable")

    async def sweep(self) -> None:
        after = _LOWEST_ID
        while page := await store.invites(self._db, "waiting_invites", after, _WAITING_A_PAGE):
            await self.start_those_present(page)
            after = page[-1].acceptor or after

    async def start_those_present(self, waiting: list[StoredInvite]) -> None:
        players = await people.all_active(self._db, [id for invite in waiting for id in invite.players])
        here = await present(self._service.bus, list({who.id for who in players.values()}))
        ready = {id: who for id, who in players.items() if who.id in here}
        await all_of(
            [
                self._start_unasked(invite, ready[invite.creator], ready[invite.acceptor])
                for invite in waiting
                if invite.creator in ready and invite.acceptor in ready
            ]
        )

    async def _read(self, requests: list[AcceptInvite]) -> list[_Found | None]:
        codes, players = [request.code for request in requests], [request.player.id for request in requests]
        rows = await self._db.fetch(store.SQL["invites_to_accept"], codes, players)
        return [
            _Found(StoredInvite(*invite), Who(creator, tuple(aliases)) if creator else None, blocked)
            if invite[0]
            else None
            for creator, aliases, blocked, *invite in rows
        ]

    async def _ask_gateways(self, groups: list[list[str]]) -> list[set[str]]:
        return [await present(self._service.bus, [id for group in groups for id in group])] * len(groups)

    async def _try(self, found: _Found, player: Who) -> Pairing | None:
        """None if the invitation changed meanwhile."""
        invite, creator = found.invite, found.creator
        if invite.match and not set(player.ids).isdisjoint(invite.players):
            return Pairing(await self._starts.started(invite.match))
        self._check(invite, player)
        if creator is None:
            raise refused("invite_withdrawn")
        if found.blocked:
            raise refused("blocked")
        if invite.turn_seconds:
            # Whoever waits on a link holds it only while they are here, or a passer-by could spoil it.
            rivals = [invite.acceptor] if invite.acceptor and invite.acceptor not in player.ids else []
            here = await self._presence.submit([creator.id, *rivals])
            if not here.isdisjoint(rivals):
                raise refused("invite_taken")
            if creator.id not in here:
                return await self._wait(invite, player)
        match = await self._start(invite, creator, player)
        return Pairing(match) if match else None

    def _check(self, invite: StoredInvite, player: Who) -> None:
        if invite.creator in player.ids:
            raise refused("own_invite")
        if invite.invitee and invite.invitee not in player.ids:
            raise refused("not_invited")
        state = invite.state_at(self._service.clock.now())
        if state not in ("open", "waiting"):
            raise refused("invite_taken" if state == "started" else f"invite_{state}")

    async def _wait(self, invite: StoredInvite, player: Who) -> Pairing | None:
        if invite.acceptor == player.id:
            return Pairing(None)
        changed = await store.invites(self._db, "set_acceptor", invite.code, invite.acceptor, player.id)
        await self._views.tell_of_changes(changed)
        return Pairing(None) if changed else None

    async def _start(self, invite: StoredInvite, creator: Who, acceptor: Who) -> str | None:
        proposal = Proposal(
            (acceptor, creator) if invite.creator_seat else (creator, acceptor),
            invite.turn_seconds,
            rematch_of=invite.rematch_of,
            claim=Claim(invite.code, acceptor.id, invite.acceptor),
        )
        return proposal.match if await self._starts.start(proposal) else None

    async def _start_unasked(self, invite: StoredInvite, creator: Who, acceptor: Who) -> None:
        # Since the link was accepted, the two may have signed in to one account, or fallen out.
        if creator.id == acceptor.id or await directory.blocks(self._db, creator.id, acceptor.id):
            changed = await store.invites(self._db, "set_acceptor", invite.code, invite.acceptor, None)
            await self._views.tell_of_changes(changed)
            return
        with suppress(Problem):  # A drain or a full list of matches: it goes on waiting.
            await self._start(invite, creator, acceptor)
