"""How the analytics service's costs grow with the matches stored. Give other sizes as arguments."""

import asyncio
import secrets
import socket
import sys
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from statistics import median
from typing import get_args

import psutil
import uvloop
from msgspec.structs import replace

from qorgan_analytics import counters
from qorgan_analytics.rebuild import rebuild
from qorgan_cli.services import PACKAGES, wire_of
from qorgan_client import Client
from qorgan_contracts.analytics import Period, SearchMatches
from qorgan_contracts.players import BOTS
from qorgan_runtime import directory, telemetry
from qorgan_runtime.consumer import lags
from qorgan_runtime.lifecycle import running
from qorgan_runtime.settings import Settings
from tests.support.analytics import analytics_lags, everything
from tests.support.history import store_history
from tests.support.servers import create_database, nats_server, postgres_server
from tests.support.waiting import eventually

GOAL_MS, GOAL_EVENTS_A_SECOND = 200, 50_000
REPEATS = 8
"""More than the five runs after which Postgres may settle on a generic plan."""


def cpu_seconds():
    """Of this process and of a Postgres that it started."""
    me = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in (me, *me.children(recursive=True)))


async def all_counted(db):
    """Asks seldom, since the asking is charged to the matches."""
    async with asyncio.timeout(300):
        while any(lag.lag for lag in await analytics_lags(db)) or await db.fetchval(counters.SQL["backlog"]):
            await asyncio.sleep(0.5)


async def measure(settings, matches):
    async with AsyncExitStack() as stack:

        def start(name, **changes):
            return stack.enter_async_context(
                running(name, replace(settings, **changes), wire_of(name), PACKAGES)
            )

        desk = await start("lexicon")
        history = await store_history(desk.db, settings.signing_key, matches)
        print(f"\n{matches:,} matches of {len(history.players):,} players, {history.events:,} events")

        # Or autovacuum's first pass over the log would be charged to analytics.
        await desk.db.execute("VACUUM ANALYZE", timeout=300)
        before = cpu_seconds()
        await start("analytics")
        await all_counted(desk.db)
        each = (cpu_seconds() - before) / matches * 1e6
        print(f"  CPU to store and count a match, with Postgres: {each:.0f} µs (aim: 100)")

        async def all_rated():
            return not any(lag.lag for lag in await lags(desk.db))

        await start("rating")
        await eventually(all_rated, 300)
        listener = socket.create_server(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        await start("gateway", listen_fd=listener.detach())
        await desk.db.execute("INSERT INTO players.operators VALUES ('bench', $1)", directory.token_hash("t"))
        async with Client(url, "t") as client:
            met = await time_answers(desk, client, history)
        return await time_rebuild(desk) and met


async def time_answers(desk, client, history):
    player, bot, now = history.players[0], BOTS["easy"], datetime.now(UTC)
    word = (await client.overview()).most_played[0].word

    def search(**wanted):
        return lambda: desk.bus.ask(SearchMatches(limit=100, **wanted))

    questions = {f"overview, {p}": lambda p=p: client.overview(p) for p in get_args(Period)} | {
        "farming": client.farming,
        "history, busiest player": lambda: client.history(player),
        "record, busiest player": lambda: client.record(player),
        "history, a bot": lambda: client.history(bot),
        "history, a bot's rated (none)": lambda: client.history(bot, mode="rated"),
        "record, a bot": lambda: client.record(bot),
        "search, latest": search(),
        "search, an old day": search(since=now - timedelta(80), until=now - timedelta(79)),
        "search, commonest word": search(word=word),
        "search, unplayed word": search(word="ққққ"),
        "search, word and player": search(word=word, player=player),
    }
    slowest = 0
    for name, ask in questions.items():
        times = []
        for _ in range(REPEATS):
            began = time.perf_counter()
            await ask()
            times.append((time.perf_counter() - began) * 1000)
        slowest = max(slowest, *times)
        print(f"  {name:32}median {median(times):6.1f} ms, slowest {max(times):6.1f} ms")
    print(f"  Slowest answer: {slowest:.0f} ms (goal: {GOAL_MS})")
    return slowest <= GOAL_MS


async def time_rebuild(desk):
    """Into an empty table, which is the slowest case."""
    live = await everything(desk, periods=["year"])
    await desk.db.execute("TRUNCATE analytics.matches")
    me = psutil.Process()
    memory, began, cpu = [me.memory_info().rss], time.perf_counter(), cpu_seconds()
    rebuilt = await rebuild(desk, lambda *_: memory.append(me.memory_info().rss))
    rate, by_cpu = rebuilt.events / (time.perf_counter() - began), rebuilt.events / (cpu_seconds() - cpu)
    same = await everything(desk, periods=["year"]) == live
    print(
        f"  Rebuild: {rate:,.0f} events a second (goal: {GOAL_EVENTS_A_SECOND:,}), {by_cpu:,.0f} a CPU second"
    )
    print(f"  It took {(max(memory) - memory[0]) / 2**20:.0f} MiB more memory. Equal to live: {same}")
    return same and rate >= GOAL_EVENTS_A_SECOND


async def main(postgres_url, nats_url, sizes):
    met = []
    for matches in sizes:
        url = await create_database(postgres_url)
        settings = Settings(
            database_url=url, nats_url=nats_url, signing_key=secrets.token_hex(32), rate_limits="off"
        )
        met.append(await measure(settings, matches))
    return all(met)


if __name__ == "__main__":
    telemetry.configure_logs("bench", "error")
    with postgres_server() as postgres, nats_server() as nats:
        met = uvloop.run(main(postgres, nats, [int(size) for size in sys.argv[1:]] or [10_000, 100_000]))
    sys.exit(0 if met else "A goal was missed.")
