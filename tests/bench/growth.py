"""Whether a move costs more late in a match or with a long log, and whether a restart takes longer.

The two sides of each comparison take turns, since a shared machine's speed drifts.
"""

import sys
import time

import asyncpg
import uvloop

from tests.bench.arena import closed_loop, installation, measure, report
from tests.bench.tables import play_closed_loop

EVENTS = 5_000_000
_TURNS_A_RUN = 80
_COPY_THE_LOG = """
    INSERT INTO match.log
    SELECT md5(match_id::text || copy)::uuid, seq, payload, hash, signature
    FROM match.log, generate_series(1, (SELECT $1 / count(*) + 1 FROM match.log)) AS copy
    ORDER BY 1, 2
"""


def restart_seconds(stack):
    stack.stop()
    began = time.perf_counter()
    stack.start()
    return {"seconds": time.perf_counter() - began}


def report_in_turn(titles, rounds):
    for title, figures in zip(titles, zip(*rounds, strict=True), strict=True):
        report(title, *figures)


async def long_log(runs):
    async with installation() as short, installation() as long:
        for side in (short, long):
            await closed_loop(*side, 400)
        db = await asyncpg.connect(long[0].database_url)
        await db.execute(_COPY_THE_LOG, EVENTS)
        await db.execute("VACUUM ANALYZE match.log")
        await db.execute("CHECKPOINT")
        await db.close()
        titles = ("A short log", f"{EVENTS} events in the log")
        report_in_turn(
            titles, [[await closed_loop(*side, 2000) for side in (short, long)] for _ in range(runs)]
        )
        restarts = [[restart_seconds(stack) for stack, _ in (short, long)] for _ in range(runs)]
        report_in_turn([f"{title}, restart" for title in titles], restarts)


def play_on(scripts, turns):
    for table, script in scripts.items():
        table.script = script[: table.turn + turns]
    return play_closed_loop(list(scripts), 200)


async def long_match(runs):
    """The boards with the most words, since a match this long needs more than a thousand."""
    async with installation() as (stack, arena):
        matches = sorted(
            await arena.matches(3000, 0), key=lambda match: -arena.writer.richness(match["letters"])
        )
        last = 1000 + _TURNS_A_RUN * runs
        tables = await arena.seat(matches[:230], turns=last + 10)
        old = {table: table.script for table in tables if len(table.script) > last}
        tables = await arena.seat(matches[230 : 230 + len(old)], turns=last - 990)
        young = {table: table.script for table in tables}
        await play_on(old, 1000)
        rounds = [
            [await measure(stack, arena, play_on(side, _TURNS_A_RUN)) for side in (young, old)]
            for _ in range(runs)
        ]
        report_in_turn((f"From turn 0, {len(old)} matches", "From turn 1,000"), rounds)


if __name__ == "__main__":
    uvloop.run(long_match(int(sys.argv[1])))
    uvloop.run(long_log(int(sys.argv[1])))
