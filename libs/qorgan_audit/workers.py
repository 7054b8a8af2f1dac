"""Audits pages of the log in several processes, since deciding events again is all CPU."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, partial

import asyncpg

from qorgan_audit import store
from qorgan_audit.whole_log import audit_page
from qorgan_contracts.audit import LogAudit
from qorgan_runtime import database

MOST_WORKERS = 4


def audit_pages(url: str, keys: Sequence[str], bounds: Sequence[tuple[str, str]]) -> Iterator[LogAudit]:
    """In the order of `bounds`. Each worker reads its own pages, so only their findings cross over."""
    count = min(os.cpu_count() or 1, MOST_WORKERS, len(bounds))
    workers = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield from workers.map(partial(_audit, url, tuple(keys)), bounds)
    except BrokenExecutor:
        raise OSError("The audit is incomplete: one of its processes was killed.") from None
    finally:
        workers.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle. Were the parent killed, an executor's workers would wait for ever."""

    def watch() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _audit(url: str, keys: tuple[str, ...], bounds: tuple[str, str]) -> LogAudit:
    try:
        return _auditor(url, keys)(*bounds)
    except (*database.DATABASE_AWAY, asyncpg.PostgresError) as error:
        raise OSError(f"The audit is incomplete, as Postgres failed: {error!r}") from None


@cache
def _auditor(url: str, keys: tuple[str, ...]) -> Callable[[str, str], LogAudit]:
    run = asyncio.new_event_loop().run_until_complete
    db = run(database.connect(url, "audit", command_timeout=None))
    # A page is freed by its reference counts. Searching it for cycles only costs time.
    gc.set_threshold(200_000)
    background = run(store.background(db, None))
    return lambda first, last: run(audit_page(db, keys, first, last, background))
