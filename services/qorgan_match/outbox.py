"""Everything that one batch has to tell, sent in as few messages as it takes."""

from collections import defaultdict

from prometheus_client import Counter

from qorgan_contracts.commands import Refusal, TimeOut
from qorgan_contracts.matches import BOT_ENTRIES, CLOCKS_STARTED, TIMED_ENTRIES, UNTIMED_ENTRIES
from qorgan_match.stream import Draft, Job
from qorgan_runtime.bus import Bus, encode
from qorgan_runtime.move_log import Row

REFUSALS = Counter("qorgan_match_refusals", "Commands refused.", ["code"])


class Outbox:
    def __init__(self) -> None:
        self._frames: defaultdict[str, list[bytes]] = defaultdict(list)
        self._refusals: defaultdict[str, list[Refusal]] = defaultdict(list)
        self._clocks_started: list[str] = []
        self.has_endings = False

    def committed(self, draft: Draft) -> None:
        setup, first = draft.state.setup, draft.rows[0]
        subject = BOT_ENTRIES if setup.bot else TIMED_ENTRIES if setup.turn_seconds else UNTIMED_ENTRIES
        frames = self._frames[subject]
        for row in draft.rows:
            frames.append(row.frame())
        if draft.job.confirm and draft.command_id:
            self.answer(draft.job, first)
        if first.seq == 1 and setup.turn_seconds:
            self._clocks_started.append(first.match)
        if draft.ending:
            self.has_endings = True

    def answer(self, job: Job, row: Row) -> None:
        self._frames[f"{job.reply}.entries"].append(row.frame())

    def refuse(self, job: Job, code: str) -> None:
        command = job.order.command
        if not isinstance(command, TimeOut):
            REFUSALS.labels(code).inc()
            self._refusals[f"{job.reply}.refusals"].append(
                Refusal(command.match, command.id, job.order.by, code)
            )

    async def send(self, bus: Bus) -> None:
        for subject, frames in self._frames.items():
            await bus.send(subject, b"\n".join(frames))
        for subject, refusals in self._refusals.items():
            await bus.send(subject, encode(refusals))
        if self._clocks_started:
            await bus.publish(CLOCKS_STARTED, self._clocks_started)
