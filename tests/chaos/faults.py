"""The faults. Each is injected, held for a time, and undone."""

import asyncio
import signal
import time
from contextlib import contextmanager, nullcontext, suppress
from typing import NamedTuple

import psutil

from qorgan_contracts.operations import SERVICES
from tests.support.waiting import eventually

ON_THE_PATH = ("gateway", "match", "postgres", "nats")
"""With all of one of these gone, no move can be made."""


class Fault(NamedTuple):
    action: str
    target: str
    how: str = ""

    def __str__(self):
        return " ".join(filter(None, self))


DECK = [
    *(Fault(action, name, "one") for action in ("kill", "freeze") for name in SERVICES),
    *(Fault("kill", name, "all") for name in ("match", "gateway", "timer", "matchmaking", "rating")),
    *(Fault("freeze", name, "all") for name in ("match", "gateway", "postgres", "nats")),
    *(Fault("stop", name, how) for name in ("postgres", "nats") for how in ("cleanly", "with kill -9")),
    Fault("crash a backend of", "postgres"),
    *2 * [Fault("cut commits to", "postgres", when) for when in ("before", "after")],
    *2 * [Fault("meddle with", "nats", how) for how in ("lost", "duplicated", "reordered")],
]


class Injector:
    def __init__(self, rig, record):
        self.rig, self.record = rig, record

    async def inject(self, fault, seconds, random):
        act = {
            "kill": self._kill,
            "freeze": self._freeze,
            "stop": self._stop,
            "crash a backend of": self._crash_backend,
            "cut commits to": self._cut_commits,
            "meddle with": self._meddle,
        }[fault.action]
        await act(fault, seconds, random)

    def _victims(self, fault, random):
        if server := self.rig.servers.get(fault.target):
            top = psutil.Process(server.process.pid)
            return [top, *top.children()]
        replicas = self.rig.stack.processes(fault.target)
        return [random.choice(replicas)] if fault.how == "one" else replicas

    @contextmanager
    def _outage(self):
        began = time.time()
        yield
        self.record.outages.append((began, time.time()))

    async def _kill(self, fault, _seconds, random):
        """`up` starts it again."""
        victims = self._victims(fault, random)
        _signal(victims, signal.SIGKILL)
        await _until_gone(victims)
        await self.rig.until_ready(fault.target)

    async def _freeze(self, fault, seconds, random):
        victims = self._victims(fault, random)
        _signal(victims, signal.SIGSTOP)
        if fault.target == "postgres":
            # It may have forked between the listing and the signal.
            _signal(victims := self._victims(fault, random), signal.SIGSTOP)
        try:
            with self._outage() if fault.how == "all" and fault.target in ON_THE_PATH else nullcontext():
                await asyncio.sleep(seconds)
        finally:
            _signal(victims, signal.SIGCONT)

    async def _stop(self, fault, seconds, random):
        server, victims = self.rig.servers[fault.target], self._victims(fault, random)
        if fault.how == "cleanly":
            server.ask_to_stop()
        else:
            _signal(victims, signal.SIGKILL)
        await eventually(lambda: not server.running, 120)
        await _until_gone(victims)
        with self._outage():
            await asyncio.sleep(seconds)
        self.rig.start_server(fault.target)
        await self.rig.until_ready("match")

    async def _crash_backend(self, fault, _seconds, random):
        """Postgres then ends every other backend, and recovers from its write-ahead log."""
        backends = []
        for process in self._victims(fault, random):
            with suppress(psutil.NoSuchProcess):
                if "[local]" in " ".join(process.cmdline()):
                    backends.append(process)
        _signal(random.sample(backends, min(len(backends), 3)), signal.SIGKILL)
        await _until_gone(backends)
        await self.rig.until_ready("match")

    async def _cut_commits(self, fault, seconds, _random):
        self.rig.postgres_proxy.cutting = fault.how
        await asyncio.sleep(seconds / 4)
        self.rig.postgres_proxy.cutting = None

    async def _meddle(self, fault, seconds, _random):
        self.rig.nats_proxy.mischief = fault.how
        await asyncio.sleep(seconds)
        self.rig.nats_proxy.mischief = None


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


async def _until_gone(processes):
    def is_gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    await eventually(lambda: all(map(is_gone, processes)), 120)
