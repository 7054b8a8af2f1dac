"""CPU and memory of the server's processes."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil


def families(stack):
    """Each child of `up` with its descendants, by service or server name, and `up` itself."""
    top = psutil.Process(stack.process.pid)
    yield "up", [top]
    for child in top.children():
        words = child.cmdline()
        yield words[-1] if "serve" in words else Path(words[0]).name, [child, *child.children(recursive=True)]


def cpu_seconds(stack):
    """User and system time, with that of children that have exited."""
    used = Counter()
    for name, processes in families(stack):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                used[name] += sum(process.cpu_times()[:4])
    return used


def memory_mib(stack):
    """Proportional set size, so that Postgres's shared buffers count once."""
    used = Counter()
    for name, processes in families(stack):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                used[name] += process.memory_full_info().pss / 2**20
    return used


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]
