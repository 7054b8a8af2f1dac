"""Merges a match's events and side records into the steps of a replay."""

from collections import deque
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import cast

from qorgan_audit import wording
from qorgan_audit.evidence import WordHistory
from qorgan_contracts.disputes import Step, StepKind
from qorgan_contracts.events import Entry, MatchStarted, TurnTimedOut, WordPlayed
from qorgan_contracts.matches import RefusedAttempt, SocketChange
from qorgan_contracts.scalars import Seat
from qorgan_rules.cells import cells_of
from qorgan_rules.state import State, evolve

SideRecord = RefusedAttempt | SocketChange
_TURN_HAS_GONE = ("stale_turn", "not_your_turn", "match_over")


def seats_in(entries: Sequence[Entry], attempts: Sequence[RefusedAttempt]) -> dict[str, Seat]:
    """Everyone who acted for a seat: a guest who signs in plays on under the account's id."""
    players = cast(MatchStarted, entries[0].event).players
    moved = {entry.by: entry.event.seat for entry in entries if entry.by and hasattr(entry.event, "seat")}
    return moved | {attempt.player: attempt.seat for attempt in attempts} | {players[0]: 0, players[1]: 1}


def steps(
    entries: Sequence[Entry], side: Sequence[SideRecord], seats: Mapping[str, Seat], words: WordHistory
) -> list[Step]:
    """Events keep the log's order. Side records go between them by time, but never before their turn."""
    waiting = deque(sorted(side, key=lambda record: record.at))
    timeline = _Timeline(entries[0], seats, words)
    for entry in entries:
        while waiting and waiting[0].at < entry.at and timeline.has_reached(waiting[0]):
            timeline.add_side_record(waiting.popleft())
        timeline.add_event(entry)
    for record in waiting:
        timeline.add_side_record(record)
    return timeline.steps


class _Timeline:
    def __init__(self, start: Entry, seats: Mapping[str, Seat], words: WordHistory) -> None:
        self._seats, self._words = seats, words
        self._state = State(cast(MatchStarted, start.event), deadline=None)
        self.steps: list[Step] = []
        self._seq, self._lexicon = 0, self._state.setup.lexicon
        self._missed: dict[Seat, datetime | None] = {}
        """The deadline of each seat's last turn, if that timed out."""

    def has_reached(self, record: SideRecord) -> bool:
        return isinstance(record, SocketChange) or (self._seq > 0 and record.turn <= self._state.turn)

    def add_event(self, entry: Entry) -> None:
        event, before = entry.event, self._state
        self._state, self._seq = evolve(before, event), entry.seq
        seat: Seat | None = getattr(event, "seat", None)
        if seat is not None:
            self._missed[seat] = before.deadline if isinstance(event, TurnTimedOut) else None
        word, cells = None, cast(tuple[int, ...], ())
        if isinstance(event, WordPlayed):
            word, cells, self._lexicon = event.word, event.cells, event.lexicon
        kind = cast(StepKind, event.__struct_config__.tag)
        deadline = event.deadline if isinstance(event, MatchStarted) else before.deadline
        self._add(kind, entry.at, before, seat, wording.of_event(entry), deadline, word, cells)

    def add_side_record(self, record: SideRecord) -> None:
        state, deadline = self._state, self._state.deadline
        if isinstance(record, SocketChange):
            kind: StepKind = "connected" if record.connected else "disconnected"
            self._add(kind, record.at, state, self._seats[record.player], f"{kind.capitalize()}.", deadline)
            return
        missed = self._missed.get(record.seat) if record.code in _TURN_HAS_GONE else None
        late_for = deadline if record.code == "too_late" else missed
        self._lexicon = record.lexicon
        text = wording.of_refusal(record, late_for, self._words)
        seat, word, cells = record.seat, record.word, record.cells
        self._add("refused", record.at, state, seat, text, missed or deadline, word, cells, record.code)

    def _add(
        self,
        kind: StepKind,
        at: datetime,
        before: State,
        seat: Seat | None,
        text: str,
        deadline: datetime | None,
        word: str | None = None,
        cells: tuple[int, ...] = (),
        code: str | None = None,
    ) -> None:
        left = round((deadline - at).total_seconds(), 3) if deadline else None
        board = self._state.owners, cells_of(self._state.protected), self._state.score
        self.steps.append(
            Step(kind, at, self._seq, before.turn, seat, text, left, self._lexicon, word, cells, code, *board)
        )
