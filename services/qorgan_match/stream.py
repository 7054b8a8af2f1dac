"""One match as a replica knows it, and the rows that a command would add."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from qorgan_contracts.commands import Order
from qorgan_contracts.events import Entry, Event
from qorgan_contracts.matches import Ending
from qorgan_rules.endings import ending_of
from qorgan_rules.state import State, evolve
from qorgan_runtime.bus import encode
from qorgan_runtime.chain import GENESIS, Signer, link
from qorgan_runtime.move_log import Row, decode_entry


class Job(Struct, frozen=True, gc=False):
    order: Order
    received: datetime
    """The time by which the command is judged, however long it then waits."""
    reply: str
    confirm: bool


class Draft(Struct, gc=False):
    """What one command adds to its match, if nobody else has written there first."""

    stream: Stream
    job: Job
    rows: list[Row]
    state: State
    command_id: str | None
    """None when the events do not answer the job's command."""
    ending: Ending | None


class Stream(Struct, gc=False):
    """It holds only what is committed, though perhaps not all of that."""

    match: str
    state: State | None = None
    seq: int = 0
    hash: bytes = GENESIS
    answered: dict[str, int] = {}
    """The `seq` that each command caused, by its id and sender joined."""
    started_at: datetime | None = None

    def read(self, row: Row) -> None:
        entry = decode_entry(row.payload)
        if row.seq != self.seq + 1:
            raise ValueError(f"the log goes from seq {self.seq} to {row.seq}")
        self.state, self.seq, self.hash = evolve(self.state, entry.event), row.seq, row.hash
        self.started_at = self.started_at or entry.at
        if entry.id:
            self.answered[entry.id + (entry.by or "")] = row.seq

    def draft(self, job: Job, events: list[Event], command_id: str | None, signer: Signer) -> Draft:
        state, seq, last_hash, ending, rows = self.state, self.seq, self.hash, None, []
        cause, by = command_id, (job.order.by or None) if command_id else None
        at = job.received
        for event in events:
            seq += 1
            state = evolve(state, event)
            payload = encode(Entry(self.match, seq, at, event, cause, by))
            last_hash = link(last_hash, payload)
            signature = cause = by = None
            if state.over:
                signature = signer.sign(last_hash)
                ending = ending_of(state, self.match, seq, self.started_at or at, at, last_hash)
                ending = replace(ending, trace=job.order.trace)
            rows.append(Row(self.match, seq, payload, last_hash, signature))
        assert state is not None
        return Draft(self, job, rows, state, command_id, ending)

    def commit(self, draft: Draft) -> None:
        if draft.command_id:
            self.answered[draft.command_id + draft.job.order.by] = self.seq + 1
        if not self.seq:
            self.started_at = draft.job.received
        last = draft.rows[-1]
        self.state, self.seq, self.hash = draft.state, last.seq, last.hash
