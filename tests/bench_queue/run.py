"""How soon a full queue is paired, and how many matches start each second over HTTP."""

import gc
import random
import sys
import time
from collections import defaultdict
from uuid import uuid4

import asyncpg
import uvloop

from tests.bench.arena import installation, report, until_quiet
from tests.bench.lobby import for_each
from tests.bench.meter import cpu_seconds
from tests.bench_queue.queuer import Queuer
from tests.support.waiting import eventually

WAITING = 10_000
MATCHES = 2000
AT_ONCE = 400
"""Players in the rated queue."""


async def pair_a_full_queue(stack):
    """The tickets are written in one step, since no HTTP client could bring so many in the same instant."""
    draw = random.Random(1)
    players = [uuid4() for _ in range(WAITING)]
    db = await asyncpg.connect(stack.database_url)
    await db.executemany(
        "INSERT INTO rating.standings VALUES ($1, $2, 80, 0.06, 30, now())",
        [(player, draw.gauss(1500, 250)) for player in players],
    )
    began = time.perf_counter()
    await db.execute("SELECT matchmaking.join_queue($1)", players)
    paired = "SELECT count(pairing) = $1 FROM matchmaking.tickets"
    await eventually(lambda: db.fetchval(paired, WAITING))
    seconds = time.perf_counter() - began
    gap = await db.fetchval(
        """SELECT avg(abs(mine.value - theirs.value)) FROM matchmaking.tickets
        JOIN rating.current AS mine USING (player) JOIN rating.current AS theirs ON theirs.player = partner"""
    )
    await db.execute("SELECT matchmaking.lock(), matchmaking.drop_tickets($1)", players)
    await db.close()
    return {"seconds": seconds, "points_apart": gap}


async def time_starts(stack, starting):
    await until_quiet(stack)
    gc.freeze()
    before, began = cpu_seconds(stack), time.perf_counter()
    count = len(await starting)
    seconds, used = time.perf_counter() - began, cpu_seconds(stack) - before
    assert count == MATCHES
    shares = {f"cpu_ms_{name}": cpu / count * 1e3 for name, cpu in used.most_common(5)}
    return {"matches_per_s": count / seconds, "cpu_ms": used.total() / count * 1e3, **shares}


async def through_the_queue(queuers):
    return set(await for_each(queuers, Queuer.find_match, at_once=AT_ONCE))


async def one_run(runs):
    async with installation() as (stack, arena):
        lobby = arena.lobby
        runs[f"{WAITING} waiting players paired"].append(await pair_a_full_queue(stack))
        guests = await lobby.guests(2 * MATCHES)
        runs["By timed link"].append(await time_starts(stack, lobby.friendly_matches(guests)))

        queuers = [Queuer(lobby, player) for player in await lobby.registered(2 * MATCHES)]
        await for_each(queuers, lambda queuer: queuer.connect(stack.url))
        runs["From the rated queue"].append(await time_starts(stack, through_the_queue(queuers)))
        for queuer in queuers:
            queuer.transport.disconnect()

        # Last, because bots that move first go on thinking afterwards.
        bots = for_each(guests[:MATCHES], lambda id: lobby.call("POST", "bot-matches", id, {"level": "easy"}))
        runs["Against the easy bot"].append(await time_starts(stack, bots))


if __name__ == "__main__":
    runs = defaultdict(list)
    for _ in range(int(sys.argv[1])):
        uvloop.run(one_run(runs))
    for title, figures in runs.items():
        report(title, *figures)
