"""A rebuild of 1,000,000 results, the leaderboard at 100,000 players, and the accuracy of ratings."""

import asyncio
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from qorgan_cli.services import PACKAGES
from qorgan_client import Client
from qorgan_runtime import database
from qorgan_runtime.directory import token_hash
from qorgan_runtime.migrate import migrate
from tests.bench.arena import until_caught_up
from tests.bench.meter import percentile
from tests.support.league import rank_correlation
from tests.support.servers import create_database, nats_server, postgres_server
from tests.support.stack import QORGAN, Stack

REQUESTS = 300
_SIGN_IN = """
    INSERT INTO players.sessions (token_hash, player_id, expires_at)
    SELECT $1, player, now() + interval '1 hour' FROM rating.current ORDER BY value LIMIT 1
"""


def report(label, figure, goal, unit, *, at_least=False):
    met = figure >= goal if at_least else figure <= goal
    print(f"{label:<52}{figure:>9.2f} {unit:<4} goal {goal:<5} {'met' if met else 'MISSED'}", flush=True)
    return met


async def seed(url, results, players):
    db = await database.connect(url, "bench", command_timeout=None)
    await migrate(db, PACKAGES)
    script = Path(__file__).with_name("seed.sql").read_text(encoding="utf-8")
    await db.execute(script.format(results=results, players=players))
    await db.close()


def rebuild(url, nats, results):
    environment = os.environ | {"QORGAN_DATABASE_URL": url, "QORGAN_NATS_URL": nats}
    began = time.perf_counter()
    with subprocess.Popen(
        [QORGAN, "rebuild", "ratings", "--json"], env=environment, stdout=subprocess.PIPE
    ) as command:
        output = command.stdout.read()
        _, _, usage = os.wait4(command.pid, 0)
    seconds, rebuilt = time.perf_counter() - began, json.loads(output)
    assert (rebuilt["matches_corrected"], rebuilt["damaged"]) == (results, []), rebuilt
    print(
        f"Rebuild of {results:,} results into an empty ledger, {usage.ru_utime + usage.ru_stime:.0f} s of CPU"
    )
    return [report("  time", seconds, 60, "s"), report("  peak memory", usage.ru_maxrss / 1024, 1024, "MiB")]


async def leaderboard(stack, players):
    db = await database.connect(stack.database_url, "bench")
    await db.execute(_SIGN_IN, token_hash("bench"))
    await db.execute("VACUUM ANALYZE", timeout=600)  # Or autovacuum would be at the fresh log meanwhile.
    await until_caught_up(db)
    await db.close()
    draw, met = random.Random(1), []
    async with Client(stack.url) as anyone, Client(stack.url, "bench") as lowest:
        first = await lowest.leaderboard()
        assert first.total == players
        print(f"Leaderboard of {players:,} players over HTTP; the caller is at rank {first.me.rank:,}")
        for label, client in (("a page of 50 at any depth", anyone), ("the same with own rank", lowest)):
            times = []
            for _ in range(REQUESTS):
                began = time.perf_counter()
                page = await client.leaderboard(draw.randrange(players - 50))
                times.append((time.perf_counter() - began) * 1000)
                assert len(page.players) == 50
            met.append(
                report(
                    f"  {label}, p99 (p50 {percentile(times, 0.5):.1f})", percentile(times, 0.99), 20, "ms"
                )
            )
    return met


def main(results=1_000_000):
    players = results // 10
    correlation = rank_correlation(random.Random(1), players=2000, matches=30, pool=2)
    met = [report("Rank correlation after 30 matches, random pairs", correlation, 0.9, "", at_least=True)]
    with postgres_server() as server, nats_server() as nats, tempfile.TemporaryDirectory() as folder:
        url = asyncio.run(create_database(server))
        print(f"Writing {results:,} matches to the log", flush=True)
        asyncio.run(seed(url, results, players))
        met += rebuild(url, nats, results)
        with Stack(Path(folder, "data"), database_url=url, nats_url=nats, rate_limits="off") as stack:
            met += asyncio.run(leaderboard(stack, players))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
