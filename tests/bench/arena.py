"""A fresh installation with default settings, rate limits aside, and tables ready to play on it."""

import asyncio
import gc
import json
import resource
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from qorgan_analytics import counters
from qorgan_runtime import database
from qorgan_runtime.consumer import lags
from tests.bench.lobby import BOT_TOKEN, Lobby, for_each
from tests.bench.meter import cpu_seconds, percentile
from tests.bench.scripts import Scriptwriter
from tests.bench.tables import Table, play_closed_loop
from tests.support.dead_end import dead_end
from tests.support.stack import Stack

_WARM_UP_MATCHES = 400


class Arena:
    def __init__(self, url, words):
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        self.url, self.words, self.errors = url, words, []
        self.lobby, self.writer = Lobby(url), Scriptwriter(words)

    async def matches(self, friendly, rated):
        guests, registered = await self.lobby.guests(2 * friendly), await self.lobby.registered(2 * rated)
        first, second = await self.lobby.friendly_matches(guests), await self.lobby.rated_matches(registered)
        return sorted(first + second, key=lambda match: match["id"][::-1])

    async def seat(self, matches, turns=20):
        tables = []
        for match in matches:
            table = Table(
                match, [self.lobby.tokens[player["id"]] for player in match["players"]], self.errors
            )
            table.script = self.writer.script(match["id"], match["letters"], turns)
            tables.append(table)
            await asyncio.sleep(0)
        await for_each(tables, lambda table: table.connect(self.url))
        gc.freeze()
        return tables

    async def tables(self, count, turns=20):
        """Timed matches, half of them rated, with both players connected and watching."""
        return await self.seat(await self.matches(count // 2, count // 2), turns)


@asynccontextmanager
async def installation(replicas="", **settings):
    usual = {"rate_limits": "off", "telegram_bot_token": BOT_TOKEN}
    with (
        tempfile.TemporaryDirectory() as folder,
        dead_end() as telegram,
        Stack(Path(folder, "data"), replicas, **usual | {"telegram_api_url": telegram} | settings) as stack,
    ):
        words = stack.playable_words()
        arena = Arena(stack.url, words)
        try:
            await until_quiet(stack)
            yield stack, arena
        finally:
            await arena.lobby.close()


async def until_quiet(stack):
    """Until the work of starting, or of making matches, is over."""
    while True:
        before = cpu_seconds(stack).total()
        await asyncio.sleep(0.5)
        if cpu_seconds(stack).total() - before < 0.15:
            return


async def until_caught_up(db):
    """Every feed is consumed, and what analytics puts off until a lull or a look at its charts is done."""
    while any(consumer.lag for consumer in await lags(db)):
        await asyncio.sleep(0.1)
    while await db.fetchval(counters.SQL["backlog"]):
        await counters.fold(db)
        await asyncio.sleep(0.01)


async def measure(stack, arena, playing):
    """The CPU of every server process, from the first move until the consumers have caught up."""
    db = await database.connect(stack.database_url, "bench")
    await until_caught_up(db)
    await until_quiet(stack)
    before, began = cpu_seconds(stack), time.perf_counter()
    latencies = await playing
    seconds = time.perf_counter() - began
    await until_caught_up(db)
    used = cpu_seconds(stack) - before
    await db.close()
    assert not arena.errors, arena.errors[:5]
    return {
        "moves": len(latencies),
        "moves_per_s": len(latencies) / seconds,
        "p50_ms": percentile(latencies, 0.5) * 1e3,
        "p99_ms": percentile(latencies, 0.99) * 1e3,
        "cpu_us": used.total() / len(latencies) * 1e6,
        **{f"cpu_us_{name}": cpu / len(latencies) * 1e6 for name, cpu in used.most_common()},
    }


async def closed_loop(stack, arena, matches):
    """200 matches at a time, each answering at once. Every socket is closed afterwards."""
    tables = await arena.tables(matches + _WARM_UP_MATCHES)
    await play_closed_loop(tables[matches:], 200)
    figures = await measure(stack, arena, play_closed_loop(tables[:matches], 200))
    for table in tables:
        table.disconnect()
    return figures


def report(title, *runs):
    """Prints and returns the median of each figure."""
    medians = {name: statistics.median(run.get(name, 0) for run in runs) for name in runs[0]}
    rounded = {name: round(value, 1 if value >= 10 else 2) for name, value in medians.items()}
    print(f"{title} ({len(runs)} run{'s' * (len(runs) > 1)}): {json.dumps(rounded)}", flush=True)
    return medians
