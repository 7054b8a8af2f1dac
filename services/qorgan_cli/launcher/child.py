"""A child process that can be started again."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import Any

_PR_SET_PDEATHSIG = 1


class Child:
    def __init__(
        self, name: str, command: Sequence[str], stop_signal: signal.Signals = signal.SIGTERM, **options: Any
    ) -> None:
        self.name = name
        self._command, self._stop_signal, self._options = command, stop_signal, options
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        self.process = spawn(self._command, **self._options)

    def ask_to_stop(self) -> None:
        if self.process and self.running:
            self.process.send_signal(self._stop_signal)
            self.process.send_signal(signal.SIGCONT)

    def stop(self, seconds: float = 10) -> None:
        self.ask_to_stop()
        if self.process:
            try:
                self.process.wait(seconds)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()


def spawn(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    """On Linux a child has its own process group, so Ctrl-C reaches only us and we stop things in order,
    and it dies with us. Elsewhere it shares our group, and so our fate.
    """
    if sys.platform == "linux":
        options |= {"process_group": 0, "preexec_fn": _die_with(os.getpid())}
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)


def _die_with(parent: int) -> Callable[[], None]:
    prctl = ctypes.CDLL(None).prctl

    def in_child() -> None:
        prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)

    return in_child
