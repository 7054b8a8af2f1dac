"""Matches as the API shows them. Requests that come together are read together."""

from collections import defaultdict
from datetime import datetime

import msgspec
from msgspec import Struct

from qorgan_contracts.events import Entry, MatchFinished, WordPlayed
from qorgan_contracts.matches import Match, PlayedWord
from qorgan_contracts.players import Player
from qorgan_contracts.problems import refusal
from qorgan_rules.cells import cells_of
from qorgan_rules.state import State, rebuild
from qorgan_runtime import directory, move_log
from qorgan_runtime.batches import Batches
from qorgan_runtime.database import Pool
from qorgan_runtime.move_log import Row
from qorgan_runtime.service import Service


class _Log(Struct, frozen=True):
    entries: list[Entry]
    state: State
    hash: bytes


class MatchViews:
    def __init__(self, service: Service, db: Pool) -> None:
        self._clock, self._db = service.clock, db
        self._batches = Batches(service, self._read)

    async def get(self, match: str, as_of: int | None = None) -> Match:
        """The match now, or just after the command whose event has the seq `as_of`."""
        view = await self._batches.submit((match, as_of))
        if isinstance(view, str):
            raise refusal(view)
        return view

    async def _read(self, wanted: list[tuple[str, int | None]]) -> list[Match | str]:
        rows: defaultdict[str, list[Row]] = defaultdict(list)
        for row in await move_log.tails(self._db, {match: 0 for match, _ in wanted}):
            rows[row.match].append(row)
        logs = [_replay(rows[match], as_of) for match, as_of in wanted]
        seated = [player for log in logs if isinstance(log, _Log) for player in log.state.setup.players]
        players = {player.id: player for player in await directory.players(self._db, seated)}
        now = self._clock.now()
        return [_view(log, players, now) if isinstance(log, _Log) else log for log in logs]


def _replay(rows: list[Row], as_of: int | None) -> _Log | str:
    if not rows:
        return "not_found"
    try:
        entries = [move_log.decode_entry(row.payload) for row in rows]
        if as_of is not None:
            ended_it = as_of < len(entries) and isinstance(entries[as_of].event, MatchFinished)
            entries = entries[: as_of + ended_it]
        return _Log(entries, rebuild(entries), rows[len(entries) - 1].hash)
    except msgspec.DecodeError, ValueError:
        return "match_damaged"


def _view(log: _Log, players: dict[str, Player], now: datetime) -> Match:
    entries, state = log.entries, log.state
    first, second = state.setup.players
    words = [entry.event for entry in entries if isinstance(entry.event, WordPlayed)]
    return Match(
        id=entries[0].match,
        mode=state.setup.mode,
        bot=state.setup.bot,
        seq=entries[-1].seq,
        letters=state.setup.letters,
        owners=state.owners,
        protected=cells_of(state.protected),
        players=(players[first], players[second]),
        turn=state.turn,
        to_move=state.to_move,
        turn_seconds=state.setup.turn_seconds,
        deadline=state.deadline,
        now=now,
        score=state.score,
        words=[PlayedWord(word.word, word.seat, word.turn, word.cells) for word in words],
        last_turn_passed=state.last_turn_passed,
        timeouts=state.timeouts,
        voided=state.voided,
        result=state.result,
        hash=log.hash.hex(),
    )
