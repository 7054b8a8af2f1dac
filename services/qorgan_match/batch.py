"""One round of the match service: decide each command, commit them together, then tell."""

from datetime import datetime, timedelta

from qorgan_contracts.commands import Pass, Play, Resign, TimeOut
from qorgan_contracts.events import Event
from qorgan_contracts.matches import RefusedAttempt
from qorgan_match import store
from qorgan_match.cache import Cache
from qorgan_match.outbox import Outbox
from qorgan_match.stream import Draft, Job, Stream
from qorgan_rules import clock
from qorgan_rules.decide import Decision, decide, spell
from qorgan_rules.lexicon import Lexicon
from qorgan_runtime import move_log
from qorgan_runtime.chain import Signer
from qorgan_runtime.database import Database
from qorgan_runtime.move_log import Pulse

_MOVES = (Play, Pass)


class Batch:
    """It takes one command a match, so no decision rests on a write that may yet be lost."""

    def __init__(self, db: Database, cache: Cache, lexicon: Lexicon, signer: Signer) -> None:
        self._db, self._cache, self._lexicon, self._signer = db, cache, lexicon, signer
        self._drafts: list[Draft] = []
        self.outbox = Outbox()
        self.attempts: list[RefusedAttempt] = []
        self.again: list[Job] = []
        """To be decided in the next batch."""
        self.events = 0

    async def settle(self, jobs: list[Job]) -> None:
        taken: set[str] = set()
        doubtful: list[Job] = []
        further: list[Job] = []
        for job in jobs:
            match = job.order.command.match
            if match in taken:
                further.append(job)
            elif not self._accept_from_cache(job):
                doubtful.append(job)
            taken.add(match)
        streams = await self._judge_from_log(doubtful) if doubtful else {}
        if self._drafts:
            await self._commit()
        for job in further:
            self._put_off(job, streams)

    def _put_off(self, job: Job, just_read: dict[str, Stream]) -> None:
        """Strangers are refused at once, or a crowd of them could queue up ahead of a match's players."""
        match = job.order.command.match
        stream = just_read.get(match) or self._cache.get(match)
        decision = self._decide(stream, job) if stream else None
        if isinstance(decision, str) and decision in ("not_found", "not_a_player"):
            self.outbox.refuse(job, decision)
        else:
            self.again.append(job)

    def _accept_from_cache(self, job: Job) -> bool:
        """The cache may be stale. That is safe for an acceptance, which the log's key will check.

        A move names its turn, so a stale cache seldom accepts one. It would accept any resignation or void.
        """
        command = job.order.command
        stream = self._cache.get(command.match)
        if stream is None or not isinstance(command, _MOVES) or command.id + job.order.by in stream.answered:
            return False
        decision = self._decide(stream, job)
        if not decision or isinstance(decision, str):
            return False
        self._draft(stream, job, decision, command.id)
        return True

    async def _judge_from_log(self, jobs: list[Job]) -> dict[str, Stream]:
        """A refusal never meets the key, so it must rest on the log's true end."""
        streams = await self._cache.refresh(self._db, [job.order.command.match for job in jobs])
        repeats: dict[str, tuple[Job, int]] = {}
        about_time: list[tuple[Stream, Job]] = []
        for job in jobs:
            command = job.order.command
            stream = streams.get(command.match)
            if stream is None:
                self.outbox.refuse(job, "match_damaged")
            elif isinstance(command, TimeOut):
                about_time.append((stream, job))
            elif seq := stream.answered.get(command.id + job.order.by):
                repeats[command.match] = (job, seq)
            elif (decision := self._decide(stream, job)) == "too_late":
                about_time.append((stream, job))
            else:
                self._conclude(stream, job, decision)
        if repeats:
            for row in await move_log.tails(
                self._db, {m: seq - 1 for m, (_, seq) in repeats.items()}, limit=1
            ):
                self.outbox.answer(repeats[row.match][0], row)
        if turns_began := [began for stream, _ in about_time if (began := _turn_began(stream))]:
            pulse = await move_log.pulse(self._db, min(turns_began))
            for stream, job in about_time:
                self._judge_time(stream, job, pulse)
        return streams

    def _judge_time(self, stream: Stream, job: Job, pulse: Pulse) -> None:
        """Time has run out only if the platform is known to have been taking moves until then."""
        if stream.state is None:
            return
        for outage in pulse.outages:
            if extension := clock.extend(stream.state, outage, job.received):
                self._draft(stream, job, [extension], None)
                return
        if clock.is_late(stream.state, pulse.last_ok):
            self._conclude(stream, job, self._decide(stream, job))
        # Otherwise nothing is said: the sender resends, and the next beat will have settled it.

    def _decide(self, stream: Stream, job: Job) -> Decision:
        order, state = job.order, stream.state
        seat = state.seat_of(order.by, order.aliases) if state else None
        return decide(state, order.command, seat, job.received, self._lexicon)

    def _conclude(self, stream: Stream, job: Job, decision: Decision) -> None:
        command = job.order.command
        if isinstance(decision, str):
            self.outbox.refuse(job, decision)
            self._note_attempt(stream, job, decision)
        elif decision:
            self._draft(stream, job, decision, None if isinstance(command, TimeOut) else command.id)

    def _draft(self, stream: Stream, job: Job, events: list[Event], command_id: str | None) -> None:
        self._drafts.append(stream.draft(job, events, command_id, self._signer))

    def _note_attempt(self, stream: Stream, job: Job, code: str) -> None:
        order, command, state = job.order, job.order.command, stream.state
        seat = state.seat_of(order.by, order.aliases) if state else None
        if state is None or seat is None or not isinstance(command, Play | Pass | Resign):
            return
        cells = command.cells if isinstance(command, Play) else ()
        self.attempts.append(
            RefusedAttempt(
                match=command.match,
                id=command.id,
                player=order.by,
                seat=seat,
                turn=state.turn,
                at=job.received,
                command=str(command.__struct_config__.tag),
                code=code,
                word=spell(state.setup.letters, cells) or None,
                cells=cells,
                lexicon=self._lexicon.version,
            )
        )

    async def _commit(self) -> None:
        unwritten = await store.append(self._db, self._drafts)
        for draft in self._drafts:
            stream = draft.stream
            if stream.match not in unwritten:
                stream.commit(draft)
                if draft.ending or draft.rows[0].seq == 1:
                    self._cache.keep(stream)
                self.outbox.committed(draft)
                self.events += len(draft.rows)
                if draft.command_id is None and not isinstance(draft.job.order.command, TimeOut):
                    self.again.append(draft.job)  # Its clock was extended; the command itself comes next.
                continue
            self._cache.pop(stream.match, None)
            if unwritten[stream.match] == "lost":
                self.again.append(draft.job)
            else:
                self.outbox.refuse(draft.job, "match_damaged")


def _turn_began(stream: Stream) -> datetime | None:
    state = stream.state
    if state is None or state.deadline is None or state.setup.turn_seconds is None:
        return None
    return state.deadline - timedelta(seconds=state.setup.turn_seconds)
