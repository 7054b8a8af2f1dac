"""Sends a timeout for each turn whose deadline has passed.

It does not listen to moves. A match's deadline only ever moves later, so it sleeps until the last one it saw
and then reads the match's last row: one read for each `turn_seconds` of play, however fast the moves come.
Replicas need no leader, as a timeout names its turn.
"""

from datetime import datetime, timedelta

import msgspec
import structlog
from prometheus_client import Counter, Gauge

from qorgan_contracts.commands import ORDERS, Order, Orders, TimeOut
from qorgan_contracts.events import ClockExtended, MatchStarted, TurnPassed, TurnTimedOut, WordPlayed
from qorgan_rules.clock import GRACE
from qorgan_runtime import move_log
from qorgan_runtime.courier import ORDERS_A_MESSAGE
from qorgan_runtime.service import Service
from qorgan_timer.schedule import Schedule

log = structlog.get_logger()

RESEND = timedelta(milliseconds=200)
"""A timeout is accepted only after the next gateway beat, so the first try is often too soon."""
SLOW_RESEND = timedelta(seconds=1)
SLOW_AFTER = timedelta(seconds=2)
"""Past this the platform is down or paused, and haste would only add to the backlog."""

TIMEOUTS_SENT = Counter("qorgan_timer_timeouts_sent", "Timeout commands sent, repeats included.")
CLOCKS = Gauge("qorgan_timer_clocks", "Timed matches on the schedule.")


class Timer:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._schedule = Schedule()
        self._outage = 0
        self._to_extend: set[str] = set()
        CLOCKS.set_function(lambda: len(self._schedule))

    async def add(self, matches: list[str]) -> None:
        self._schedule.add_new(matches, self._service.clock.now())

    async def sweep(self) -> None:
        """Finds the matches whose start was not heard."""
        await self.add(await move_log.timed_matches(self._service.db))

    async def watch_outages(self) -> None:
        """After an outage every running turn gets an early timeout, to which the answer is its extension."""
        outage = await move_log.last_outage(self._service.db)
        if outage > self._outage:
            self._to_extend = set(await move_log.timed_matches(self._service.db))
            self._outage = outage
            now = self._service.clock.now()
            for match in self._to_extend:
                self._schedule.set(match, now)

    async def tick(self) -> None:
        now = self._service.clock.now()
        while due := self._schedule.take_due(now, ORDERS_A_MESSAGE):
            try:
                rows = await move_log.last_rows(self._service.db, due)
            except Exception:
                self._schedule.add_new(due, now)
                raise
            if orders := [order for row in rows if (order := self._check(row, now))]:
                TIMEOUTS_SENT.inc(len(orders))
                await self._service.bus.publish(ORDERS, Orders(orders))

    def _check(self, row: move_log.Row, now: datetime) -> Order | None:
        running = _running_turn(row)
        to_extend = row.match in self._to_extend
        self._to_extend.discard(row.match)
        if running is None:
            return None
        turn, deadline = running
        overdue = now - (deadline + GRACE)
        if overdue < timedelta(0):
            self._schedule.set(row.match, deadline + GRACE)
            return Order(TimeOut(row.match, turn)) if to_extend else None
        self._schedule.set(row.match, now + (SLOW_RESEND if overdue > SLOW_AFTER else RESEND))
        return Order(TimeOut(row.match, turn))


def _running_turn(row: move_log.Row) -> tuple[int, datetime] | None:
    try:
        event = move_log.decode_entry(row.payload).event
    except msgspec.DecodeError:
        log.exception("damaged log", match=row.match, seq=row.seq)
        return None
    match event:
        case MatchStarted() if event.deadline:
            return 0, event.deadline
        case WordPlayed() | TurnPassed() | TurnTimedOut() if event.deadline:
            return event.turn + 1, event.deadline
        case ClockExtended():
            return event.turn, event.deadline
    return None
