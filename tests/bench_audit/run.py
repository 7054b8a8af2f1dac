"""`qorgan match audit --all`, and what a dispute asks of the database, as the log grows."""

import asyncio
import json
import os
import secrets
import statistics
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from qorgan_audit.export import export_match
from qorgan_audit.replay import replay
from qorgan_cli.services import PACKAGES, wire_of
from qorgan_runtime.consumer import lags
from qorgan_runtime.lifecycle import running
from qorgan_runtime.settings import Settings
from tests.support.history import store_history
from tests.support.servers import create_database, execute, nats_server, postgres_server
from tests.support.stack import QORGAN
from tests.support.waiting import eventually

EVENTS_A_SECOND = 50_000
MILLISECONDS = 200


def audit_all(settings, events):
    """Timed as a user would: from the command's start to its exit."""
    environment = os.environ | {
        "QORGAN_DATABASE_URL": settings.database_url,
        "QORGAN_NATS_URL": settings.nats_url,
        "QORGAN_SIGNING_KEY": settings.signing_key,
    }
    began, peak, before = time.perf_counter(), 0, os.times()
    command = psutil.Popen(
        [QORGAN, "match", "audit", "--all", "--json"], env=environment, stdout=subprocess.PIPE
    )
    while command.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (command, *command.children(recursive=True))))
        time.sleep(0.05)
    rate, after = events / (time.perf_counter() - began), os.times()
    result = json.loads(command.stdout.read())
    assert (result["events"], result["findings"]) == (events, []), result
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(
        f"  audit --all  {rate:>9,.0f} events/s  goal {EVENTS_A_SECOND:,}  {verdict(rate >= EVENTS_A_SECOND)}"
    )
    print(
        f"               {cpu / events * 1e6:>9.1f} µs of its own CPU an event, peak {peak / 2**20:.0f} MiB"
    )
    return rate >= EVENTS_A_SECOND


async def view(service, show, matches):
    times = []
    for match in matches:
        began = time.perf_counter()
        await show(service, match)
        times.append((time.perf_counter() - began) * 1000)
    met = max(times) <= MILLISECONDS
    figures = f"{max(times):>9.1f} ms at worst (median {statistics.median(times):.1f})"
    print(f"  {show.__name__:<13}{figures}  goal {MILLISECONDS}  {verdict(met)}", flush=True)
    return met


def verdict(met):
    return "met" if met else "MISSED"


async def measure(postgres, nats, sizes):
    url = await create_database(postgres)
    settings = Settings(database_url=url, nats_url=nats, signing_key=secrets.token_hex(32))
    async with running("lexicon", settings, wire_of("lexicon"), PACKAGES):
        pass
    stored, events, met = 0, 0, []
    async with running("rating", settings, wire_of("rating"), PACKAGES) as service:

        async def rated():
            return not any(
                consumer.lag for consumer in await lags(service.db) if consumer.consumer == "rating"
            )

        for size in sizes:
            history = await store_history(service.db, settings.signing_key, size - stored, seed=size)
            stored, events = size, events + history.events
            await eventually(rated, 600)
            await execute(url, "VACUUM ANALYZE")
            print(f"{stored:,} matches, {events:,} events", flush=True)
            met.append(await asyncio.to_thread(audit_all, settings, events))
            some = [ending.match for ending in history.endings[-100:]]
            met += [await view(service, show, some) for show in (replay, export_match)]
    return all(met)


if __name__ == "__main__":
    with postgres_server() as postgres_url, nats_server() as nats_url:
        wanted = sorted(map(int, sys.argv[1:])) or [10_000, 100_000]
        sys.exit(0 if asyncio.run(measure(postgres_url, nats_url, wanted)) else 1)
