"""Rematches: the first to ask makes an offer, which is an invitation, and the second accepts it."""

from datetime import timedelta

from qorgan_contracts.events import MatchSetup
from qorgan_contracts.matchmaking import AcceptInvite, AskForRematch, GetInvite, Invite, Who
from qorgan_contracts.problems import refusal
from qorgan_matchmaking import store
from qorgan_matchmaking.acceptance import TRIES, Acceptance
from qorgan_matchmaking.invites import UNTIMED_LIFE, Invites
from qorgan_matchmaking.refusals import refused
from qorgan_matchmaking.starts import BOT_LEVELS
from qorgan_matchmaking.store import StoredInvite, Terms
from qorgan_rules.state import rebuild
from qorgan_runtime import move_log
from qorgan_runtime.service import Service

TIMED_OFFER_LIFE = timedelta(minutes=10)


class Rematches:
    def __init__(self, service: Service, invites: Invites, acceptance: Acceptance) -> None:
        self._service, self._db, self._invites, self._acceptance = service, service.db, invites, acceptance

    async def ask(self, request: AskForRematch) -> Invite:
        player, state = request.player, rebuild(await move_log.entries(self._db, request.match))
        seat = state.seat_of(player.id, player.aliases)
        if seat is None:
            raise refusal("not_a_player")
        if not state.over:
            raise refused("match_not_over")
        offer = await self._offer(request, state.setup, seat)
        if offer.match or offer.creator not in player.ids:
            await self._acceptance.accept(AcceptInvite(player, offer.code))
        elif offer.invitee in BOT_LEVELS:
            await self._acceptance.accept(AcceptInvite(Who(offer.invitee), offer.code))
        elif offer.acceptor:
            await self._acceptance.start_those_present([offer])
        return await self._invites.get(GetInvite(offer.code))

    async def _offer(self, request: AskForRematch, setup: MatchSetup, seat: int) -> StoredInvite:
        """The offer that stands for this match, which is made if there is none."""
        player, opponent = request.player, setup.players[1 - seat]
        for _ in range(TRIES):
            if standing := await self._standing_offer(request):
                return standing
            invitee = opponent if setup.bot else (await self._invites.invitable(player, opponent)).id
            life = TIMED_OFFER_LIFE if setup.turn_seconds else UNTIMED_LIFE
            terms = Terms(player.ids, invitee, setup.turn_seconds, 1 - seat, life, request.match)
            if offer := await self._invites.add(player, terms):
                return await store.find(self._db, offer.code)
        raise refusal("unavailable")

    async def _standing_offer(self, request: AskForRematch) -> StoredInvite | None:
        offer = await store.invite(self._db, "last_rematch", request.match)
        if offer is None:
            return None
        match offer.state_at(self._service.clock.now()):
            case "open" | "waiting" | "started":
                return offer
            case "expired":
                await store.invites(self._db, "close_invite", offer.code, "expired")
            case "withdrawn" if offer.creator not in request.player.ids and await self._plays_on(offer):
                raise refused("invite_withdrawn")
        return None

    async def _plays_on(self, offer: StoredInvite) -> bool:
        """Whether its creator has left the offer for a match that is still open."""
        matches = await move_log.open_matches(self._db, [offer.creator])
        return offer.expires_at > self._service.clock.now() and any(
            match.started_at >= offer.created_at for match in matches
        )
