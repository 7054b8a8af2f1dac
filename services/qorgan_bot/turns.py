"""Finds the bots' turns and takes them, with the commands that a person would send.

It keeps nothing between turns: each is read afresh from the log, so any replica can take any turn.
"""

from datetime import timedelta
from uuid import UUID, uuid5

import msgspec
from nats.aio.msg import Msg
from prometheus_client import Counter, Histogram

from qorgan_bot.mind import Mind
from qorgan_contracts.commands import Pass, Play
from qorgan_contracts.events import (
    ClockExtended,
    EntryHead,
    MatchStarted,
    TurnPassed,
    TurnTimedOut,
    WordPlayed,
)
from qorgan_contracts.players import BOTS
from qorgan_rules.state import rebuild
from qorgan_runtime import move_log
from qorgan_runtime.courier import Courier
from qorgan_runtime.service import Service, as_problem

LEVELS = {player: level for level, player in BOTS.items()}
PATIENCE_SECONDS = 2.0
STRANDED_AFTER = timedelta(seconds=PATIENCE_SECONDS + 0.5)
"""Until then, the replica that heard of a turn may still be thinking."""
MOST_AT_ONCE = 1000
"""Further turns are left to a sweep."""

TURN_SECONDS = Histogram(
    "qorgan_bot_turn_seconds", "From a bot's first thought to its move's answer.", ["level"]
)
REFUSALS = Counter("qorgan_bot_refusals", "Bots' moves that were refused or went unanswered.", ["code"])

_decode_heads = msgspec.json.Decoder(EntryHead).decode_lines


class Turns:
    def __init__(self, service: Service, courier: Courier, mind: Mind) -> None:
        self._service, self._courier, self._mind = service, courier, mind
        self._attended: dict[str, bool] = {}
        """For each match in hand, whether it has news that is not yet read."""

    async def hear(self, message: Msg) -> None:
        for head in _decode_heads(message.data):
            if head.by not in LEVELS:
                self._attend(head.match)

    async def sweep(self) -> None:
        """Finds the turns whose news was lost, whose replica died or whose move was refused."""
        db = self._service.db
        seats = {match.match: match.players for match in await move_log.open_matches(db, list(LEVELS))}
        if unattended := [match for match in reversed(seats) if match not in self._attended]:
            for row in await move_log.last_rows(db, unattended):
                if self._is_stranded(row, seats[row.match]):
                    self._attend(row.match)

    def _is_stranded(self, last: move_log.Row, players: tuple[str, str]) -> bool:
        try:
            entry = move_log.decode_entry(last.payload)
        except msgspec.DecodeError:
            return False  # The timer reports a damaged log.
        match entry.event:
            case MatchStarted():
                turn = 0
            case WordPlayed() | TurnPassed() | TurnTimedOut():
                turn = entry.event.turn + 1
            case ClockExtended():
                turn = entry.event.turn
            case _:
                return False
        return players[turn & 1] in LEVELS and self._service.clock.now() - entry.at > STRANDED_AFTER

    def _attend(self, match: str) -> None:
        if match not in self._attended:
            if len(self._attended) >= MOST_AT_ONCE:
                return
            self._service.spawn(self._catch_up(match))
        self._attended[match] = True

    async def _catch_up(self, match: str) -> None:
        while self._attended[match]:
            self._attended[match] = False
            try:
                await self._take_turn(match)
            except Exception as error:
                REFUSALS.labels(as_problem(error, "bot turn").code).inc()
        del self._attended[match]

    async def _take_turn(self, match: str) -> None:
        state = rebuild(await move_log.entries(self._service.db, match))
        player = state.setup.players[state.turn & 1]
        if state.over or player not in LEVELS:
            return
        patience = PATIENCE_SECONDS
        if state.deadline:
            patience = min(patience, (state.deadline - self._service.clock.now()).total_seconds() / 3)
        with TURN_SECONDS.labels(LEVELS[player]).time():
            cells = await self._mind.choose(LEVELS[player], state, patience)
            # Replicas that take the same turn send the same id, so the later one is a mere repeat.
            command = str(uuid5(UUID(match), str(state.turn)))
            move = Play(command, match, state.turn, cells) if cells else Pass(command, match, state.turn)
            await self._courier.send(move, player)
