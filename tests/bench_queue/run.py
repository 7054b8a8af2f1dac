"""How soon a full queue is paired, and how many matches start each second over HTTP."""

import random
import tempfile
import time
from pathlib import Path
from uuid import uuid4

import asyncpg
import uvloop

from tests.bench.arena import until_quiet
from tests.bench.lobby import BOT_TOKEN, Lobby, for_each
from tests.bench.meter import cpu_seconds
from tests.support.dead_end import dead_end
from tests.support.stack import Stack
from tests.support.waiting import eventually

WAITING = 10_000
MATCHES = 2000
RATED_MATCHES = 1000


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
    print(
        f"{WAITING} waiting players paired in {seconds:.2f} s (goal: 5 s), {gap:.1f} points apart on average"
    )
    await db.execute("SELECT matchmaking.lock(), matchmaking.drop_tickets($1)", players)
    await db.close()


async def time_starts(stack, title, starting):
    await until_quiet(stack)
    before, began = cpu_seconds(stack), time.perf_counter()
    count = len({match["id"] for match in await starting})
    seconds, used = time.perf_counter() - began, cpu_seconds(stack) - before
    shares = ", ".join(f"{name} {cpu / count * 1e3:.2f}" for name, cpu in used.most_common(5))
    print(
        f"{title}: {count / seconds:.0f} matches/s (goal: 500), "
        f"{used.total() / count * 1e3:.2f} ms of server CPU each ({shares})",
        flush=True,
    )


async def run(stack):
    await until_quiet(stack)
    await pair_a_full_queue(stack)
    lobby = Lobby(stack.url)
    try:
        guests = await lobby.guests(2 * MATCHES)
        members = await lobby.registered(2 * RATED_MATCHES)
        await time_starts(stack, "By timed link", lobby.friendly_matches(guests))
        await time_starts(stack, "From the queue", lobby.rated_matches(members))
        # Last, because bots that move first go on thinking afterwards.
        bots = for_each(guests[:MATCHES], lambda id: lobby.call("POST", "bot-matches", id, {"level": "easy"}))
        await time_starts(stack, "Against the easy bot", bots)
    finally:
        await lobby.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, dead_end() as telegram:
        settings = {"rate_limits": "off", "telegram_bot_token": BOT_TOKEN, "telegram_api_url": telegram}
        with Stack(Path(folder, "data"), **settings) as stack:
            uvloop.run(run(stack))
