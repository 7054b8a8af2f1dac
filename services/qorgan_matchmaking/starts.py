"""Starts matches: each is stored first, and sent until its first event exists."""

import asyncio
import secrets
import uuid

from qorgan_contracts.commands import Start
from qorgan_contracts.events import MatchSetup
from qorgan_contracts.matchmaking import MatchReady, StartBotMatch
from qorgan_contracts.players import BOTS
from qorgan_contracts.scalars import Level
from qorgan_rules.boards import Dealer
from qorgan_rules.lexicon import Lexicon
from qorgan_runtime.bus import decoder, encode
from qorgan_runtime.courier import Courier
from qorgan_runtime.database import Database
from qorgan_runtime.service import Service


class Starts:
    _dealer: Dealer

    def __init__(self, service: Service, courier: Courier) -> None:
        self._service, self._courier = service, courier

    async def use_lexicon(self, lexicon: Lexicon) -> None:
        self._dealer = await asyncio.to_thread(Dealer, lexicon)

    async def store(
        self, db: Database, players: tuple[str, str], turn_seconds: int | None, bot: Level | None = None
    ) -> str:
        match, seed = str(uuid.uuid4()), secrets.randbits(53)
        setup = MatchSetup(
            "bot" if bot else "friendly",
            players,
            self._dealer.deal(seed),
            turn_seconds,
            seed,
            self._dealer.lexicon,
            bot,
        )
        await db.execute("INSERT INTO matchmaking.starts VALUES ($1, $2)", match, encode(setup).decode())
        return match

    async def send(self, match: str) -> None:
        db = self._service.db
        if stored := await db.fetchval("SELECT setup FROM matchmaking.starts WHERE match_id = $1", match):
            setup = decoder(MatchSetup)(stored)
            await self._courier.send(Start(match, match, setup))
            await self._service.bus.notify(
                (player, MatchReady(match, setup.mode)) for player in setup.players
            )
            await db.execute("DELETE FROM matchmaking.starts WHERE match_id = $1", match)

    async def against_bot(self, request: StartBotMatch) -> str:
        player, bot = request.player.id, BOTS[request.level]
        seats = (player, bot) if secrets.randbits(1) else (bot, player)
        match = await self.store(self._service.db, seats, self._service.settings.turn_seconds, request.level)
        await self.send(match)
        return match

    async def sweep(self) -> None:
        stranded = "SELECT match_id FROM matchmaking.starts WHERE created_at < now() - interval '1 second'"
        for (match,) in await self._service.db.fetch(stranded):
            await self.send(match)
