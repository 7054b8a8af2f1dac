"""The rated queue. Its tickets are in Postgres, and any replica may pair them."""

import asyncio
import secrets
from datetime import timedelta

from asyncpg import Record
from prometheus_client import Counter, Gauge, Histogram

from qorgan_contracts.matchmaking import JoinQueue, LeaveQueue, Paired, QueueState, Who
from qorgan_contracts.rating import NEWCOMER
from qorgan_matchmaking import pairing
from qorgan_matchmaking.refusals import refused
from qorgan_matchmaking.starts import Proposal, Starts
from qorgan_matchmaking.store import SQL
from qorgan_runtime import ratings
from qorgan_runtime.batches import Batches
from qorgan_runtime.database import Pool
from qorgan_runtime.service import Service

CONFIRM_WITHIN = timedelta(seconds=10)
TICKET_LIFE = timedelta(seconds=15)
_REST_SECONDS = 0.05
"""Between two rounds, so that arrivals in a rush are paired together and not one round each."""

WAITING = Gauge("qorgan_matchmaking_waiting", "Players whom the last round left without an opponent.")
EXPIRED = Counter("qorgan_matchmaking_expired_tickets", "Tickets that went quiet or were not confirmed.")
WAIT_SECONDS = Histogram(
    "qorgan_matchmaking_wait_seconds", "Time from joining to a match.", buckets=(1, 2, 5, 10, 15, 30, 60, 300)
)


class Queue:
    def __init__(self, service: Service, db: Pool, starts: Starts) -> None:
        """`db` must plan for indexes: a plan kept from when there were few players would scan them all."""
        self._service, self._db, self._starts = service, db, starts
        self._batches = Batches(service, self._touch)
        self.joined = asyncio.Event()

    async def join(self, request: JoinQueue) -> QueueState:
        """Makes a ticket or keeps it alive, confirms its pairing, and starts the match if that was last."""
        ticket = await self._batches.submit(request.player)
        match ticket["state"]:
            case "draining":
                raise refused("draining")
            case "started":
                return QueueState(ticket["match"], "started")
            case "confirmed" if await self._start(request.player, ticket):
                return QueueState(ticket["match"], "started")
            case "waiting":
                if not ticket["waited"]:
                    self.joined.set()
                return QueueState(None, "waiting", round(ticket["waited"], 1))
            case _:
                return QueueState(None, "paired", round(ticket["waited"], 1))

    async def leave(self, request: LeaveQueue) -> QueueState:
        if match := await self._db.fetchval(SQL["leave_queue"], request.player):
            return QueueState(await self._starts.started(match), "started")
        return QueueState(None, "left")

    async def pair_waiting(self) -> None:
        db = self._db
        EXPIRED.inc(await db.fetchval(SQL["expire_tickets"], TICKET_LIFE))
        rows = await db.fetch(SQL["waiting_tickets"])
        paired = await self._pair(rows) if len(rows) > 1 else 0
        WAITING.set(len(rows) - paired)
        await asyncio.sleep(_REST_SECONDS)

    async def _pair(self, rows: list[Record]) -> int:
        db = self._db
        rated = await ratings.current(db, [row["player"] for row in rows])
        # Simulated players meet only each other, so that a demonstration moves no real rating.
        pools: dict[bool, list[pairing.Ticket]] = {False: [], True: []}
        for simulated, player, waited, opponents in rows:
            pools[simulated].append(
                pairing.Ticket(player, rated.get(player, NEWCOMER).value, waited, opponents)
            )
        pairs = [pair for pool in pools.values() for pair in pairing.pair(pool)]
        if not pairs:
            return 0
        notice = Paired(self._service.clock.now() + CONFIRM_WITHIN)
        paired = await db.fetch(SQL["pair"], *zip(*pairs, strict=True), notice.confirm_by)
        await self._service.bus.notify((row[0], notice) for row in paired)
        return len(paired)

    async def _touch(self, players: list[str]) -> list[Record]:
        return await self._db.fetch(SQL["join_queue"], players)

    async def _start(self, player: str, ticket: Record) -> bool:
        seats = (Who(player), Who(ticket["opponent"]))
        waits = (round(ticket["waited"], 3), round(ticket["opponent_waited"], 3))
        ahead = ticket["firsts_ahead"]
        if ahead > 0 or (ahead == 0 and secrets.randbits(1)):
            seats, waits = seats[::-1], waits[::-1]
        turn_seconds = self._service.settings.turn_seconds
        started = await self._starts.start(Proposal(seats, turn_seconds, ticket["match"], queued=waits))
        if started:
            for wait in waits:
                WAIT_SECONDS.observe(wait)
        return started
