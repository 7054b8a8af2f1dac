"""Whether a move costs more late in a match or with a long log, and whether a restart takes longer."""

import sys
import time

import asyncpg
import uvloop

from tests.bench.arena import closed_loop, installation, measure, report
from tests.bench.tables import play_closed_loop

EVENTS = 5_000_000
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


async def long_log(runs):
    async with installation() as (stack, arena):
        report("Restart, empty log", *(restart_seconds(stack) for _ in range(runs)))
        report("Short log", *[await closed_loop(stack, arena, 2000) for _ in range(runs)])
        db = await asyncpg.connect(stack.database_url)
        await db.execute(_COPY_THE_LOG, EVENTS)
        await db.execute("VACUUM ANALYZE match.log")
        await db.execute("CHECKPOINT")
        await db.close()
        report(f"{EVENTS} events in the log", *[await closed_loop(stack, arena, 2000) for _ in range(runs)])
        report(f"Restart, {EVENTS} events", *(restart_seconds(stack) for _ in range(runs)))


async def long_match(runs):
    """The boards with the most words, since a match this long needs more than a thousand."""
    spans = [(first + 50 * run, first + 50 * run + 50) for first in (0, 1000) for run in range(runs)]
    async with installation() as (stack, arena):
        matches = sorted(
            await arena.matches(3000, 0), key=lambda match: -arena.writer.richness(match["letters"])
        )
        tables = await arena.seat(matches[:230], turns=spans[-1][1] + 10)
        scripts = {table: table.script for table in tables if len(table.script) > spans[-1][1]}
        figures = []
        for first, last in spans:
            for end, measured in ((first, False), (last, True)):
                for table, script in scripts.items():
                    table.script = script[:end]
                if measured:
                    figures.append(await measure(stack, arena, play_closed_loop(list(scripts), 200)))
                elif next(iter(scripts)).turn < end:
                    await play_closed_loop(list(scripts), 200)
        report(f"From turn 0, {len(scripts)} matches", *figures[:runs])
        report("From turn 1,000", *figures[runs:])


if __name__ == "__main__":
    uvloop.run(long_match(int(sys.argv[1])))
    uvloop.run(long_log(int(sys.argv[1])))
