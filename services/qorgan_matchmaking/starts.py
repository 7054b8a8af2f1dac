"""Starts matches: each is stored first, sent until its first event exists, and only then announced."""

import asyncio
import secrets
import uuid
from collections.abc import Awaitable, Callable
from datetime import timedelta

from msgspec import Struct, field
from msgspec.structs import asdict
from prometheus_client import Counter

from qorgan_contracts.commands import Start
from qorgan_contracts.events import MatchSetup
from qorgan_contracts.matchmaking import MatchReady, StartBotMatch, Who
from qorgan_contracts.players import BOTS
from qorgan_contracts.scalars import Level, Mode
from qorgan_matchmaking.refusals import refused
from qorgan_matchmaking.store import SQL
from qorgan_rules.boards import Dealer
from qorgan_rules.lexicon import Lexicon
from qorgan_runtime.batches import Batches
from qorgan_runtime.bus import decoder, encode
from qorgan_runtime.courier import Courier
from qorgan_runtime.service import Service

MOST_OPEN_MATCHES = 100
STRANDED_AFTER = timedelta(seconds=2)
_STRANDED_A_SWEEP = 2000

BOT_LEVELS = {bot: level for level, bot in BOTS.items()}
STARTED = Counter("qorgan_matchmaking_started", "Matches started.", ["mode"])
RESENT = Counter("qorgan_matchmaking_resent_starts", "Stored starts that a sweep had to send again.")


class Claim(Struct, frozen=True):
    """The invitation that a match uses up, if `waiting` is still who waits on it."""

    invite: str
    acceptor: str
    waiting: str | None


class Proposal(Struct, frozen=True):
    seats: tuple[Who, Who]
    turn_seconds: int | None
    match: str = field(default_factory=lambda: str(uuid.uuid4()))
    queued: tuple[float, float] | None = None
    rematch_of: str | None = None
    claim: Claim | None = None

    @property
    def bot(self) -> Level | None:
        return BOT_LEVELS.get(self.seats[0].id) or BOT_LEVELS.get(self.seats[1].id)

    @property
    def mode(self) -> Mode:
        return "rated" if self.queued else "bot" if self.bot else "friendly"


class Starts:
    _dealer: Dealer

    def __init__(
        self, service: Service, courier: Courier, invites_changed: Callable[[list[str]], Awaitable[None]]
    ) -> None:
        self._service, self._courier, self._invites_changed = service, courier, invites_changed
        self._most_open = MOST_OPEN_MATCHES if service.settings.rate_limits == "on" else None
        self._batches = Batches(service, self._store)
        self._announced: set[str] = set()

    async def use_lexicon(self, lexicon: Lexicon) -> None:
        self._dealer = await asyncio.to_thread(Dealer, lexicon)

    async def start(self, proposal: Proposal) -> bool:
        """False if its pairing or invitation is no longer there to be claimed."""
        seed, (first, second) = secrets.randbits(53), proposal.seats
        try:
            letters = self._dealer.deal(seed)
        except ValueError:
            raise refused("no_fair_board") from None
        setup = MatchSetup(
            mode=proposal.mode,
            players=(first.id, second.id),
            letters=letters,
            turn_seconds=proposal.turn_seconds,
            seed=seed,
            lexicon=self._dealer.lexicon,
            bot=proposal.bot,
            queued=proposal.queued,
            rematch_of=proposal.rematch_of,
        )
        outcome, changed = await self._batches.submit((proposal, setup))
        if outcome == "lost":
            return False
        if outcome != "stored":
            raise refused(outcome)
        STARTED.labels(setup.mode).inc()
        if changed:
            await self._invites_changed(changed)
        await self._send(proposal.match, setup, proposal.claim.invite if proposal.claim else None)
        return True

    async def against_bot(self, request: StartBotMatch) -> str:
        player, bot = request.player, Who(BOTS[request.level])
        seats = (player, bot) if secrets.randbits(1) else (bot, player)
        proposal = Proposal(seats, self._service.settings.turn_seconds)
        await self.start(proposal)
        return proposal.match

    async def started(self, match: str) -> str:
        """Returns the id of a stored match once it can be read."""
        for _, setup, invite in await self._service.db.fetch(SQL["stored_start"], match):
            await self._send(match, decoder(MatchSetup)(setup), invite)
        return match

    async def sweep(self) -> None:
        """Forgets the starts that are done, and sends those that a crash or an outage left behind."""
        db = self._service.db
        if done := list(self._announced):
            await db.execute(SQL["forget_starts"], done)
            self._announced.difference_update(done)
        stranded = await db.fetch(SQL["stranded_starts"], STRANDED_AFTER, _STRANDED_A_SWEEP)
        RESENT.inc(len(stranded))
        await all_of([self._send(match, decoder(MatchSetup)(setup), code) for match, setup, code in stranded])

    async def _store(self, batch: list[tuple[Proposal, MatchSetup]]) -> list[tuple[str, list[str]]]:
        proposals = encode([_as_stored(proposal, setup) for proposal, setup in batch]).decode()
        rows = await self._service.db.fetch(SQL["store_starts"], proposals, self._most_open)
        return [(row["outcome"], row["changed"]) for row in rows]

    async def _send(self, match: str, setup: MatchSetup, invite: str | None) -> None:
        await self._courier.send(Start(match, match, setup))
        if match not in self._announced:
            self._announced.add(match)
            notice = MatchReady(match, setup.mode, invite)
            await self._service.bus.notify((id, notice) for id in setup.players if id not in BOT_LEVELS)


async def all_of(steps: list[Awaitable[object]]) -> None:
    """One step that fails holds up no other. The first failure is raised once all have ended."""
    for result in await asyncio.gather(*steps, return_exceptions=True):
        if isinstance(result, Exception):
            raise result


def _as_stored(proposal: Proposal, setup: MatchSetup) -> dict[str, object]:
    """A bot has no tickets, offers or limits, so it has no ids to look up."""
    ids_0, ids_1 = (() if who.id in BOT_LEVELS else who.ids for who in proposal.seats)
    return {
        "match": proposal.match,
        "mode": setup.mode,
        "seats": setup.players,
        "ids_0": ids_0,
        "ids_1": ids_1,
        "setup": encode(setup).decode(),
        **(asdict(proposal.claim) if proposal.claim else {}),
    }
