"""Three times capacity, over sockets and then HTTP, beside players. docs/reliability.md has the method."""

import asyncio
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from uuid import uuid4

import asyncpg
import click

from qorgan_runtime.courier import GIVE_UP_SECONDS
from tests.bench.lobby import Lobby, for_each
from tests.bench.meter import memory_mib
from tests.chaos import checker
from tests.chaos.flood import JUDGED, RETRYABLE, flood
from tests.chaos.players import playing
from tests.chaos.record import Record
from tests.chaos.rig import SETTINGS
from tests.chaos.run import TURN_SECONDS, judged_run
from tests.support.stack import Stack

_MATCHES = 1000
_MOST_GROWTH = 1.1
"""Of memory, from the flood's middle third to its last."""
_SLOWEST_ANSWER = GIVE_UP_SECONDS + 1


async def overload(folder, seconds):
    record, figures = Record(), {}
    with Stack(folder / "data", turn_seconds=TURN_SECONDS, **SETTINGS) as stack:
        lobby, words = Lobby(stack.url), stack.playable_words()
        matches = await lobby.friendly_matches(await lobby.guests(2 * _MATCHES), turn_seconds=None)
        movers = [(match["id"], match["players"][0]["id"]) for match in matches]
        seats = [(match, lobby.tokens[player]) for match, player in movers]
        async with playing(stack.url, words, record, friends=4, rivals=12, sits_out=False, thinks=0.5):
            for way in ("sockets", "HTTP"):
                click.echo(f"Flooding over {way}")
                measured = await _measure(stack, record, seats, way, seconds)
                record.findings["overload"] += (f"{way}: {fault}" for fault in _faults(measured))
                figures |= {f"{way}, {name}": value for name, value in measured.items()}

        def resign(mover):
            return lobby.call("POST", f"matches/{mover[0]}/resign", mover[1], {"id": str(uuid4())})

        await for_each(movers, resign)
        await lobby.close()
        db = await asyncpg.connect(stack.database_url)
        record.findings["errors"] += checker.logged_failures(stack.log)
        findings, _ = await checker.check(db, record, stack.variables)
        await db.close()
    return findings, figures


async def _measure(stack, record, seats, way, seconds):
    memory = {}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        flooding = asyncio.wrap_future(pool.submit(flood, stack.url, seats, way, seconds))
        while not flooding.done():
            memory[time.time()] = await asyncio.to_thread(memory_mib, stack)
            await asyncio.wait([flooding], timeout=seconds / 20)
    (began, ended), figures = flooding.result()

    def peak(third):
        """Without Postgres, whose buffers fill up to their own fixed size."""
        mibs = [mib for at, mib in memory.items() if 0 <= 3 * (at - began) / (ended - began) - third < 1]
        return round(max(mib.total() - mib["postgres"] for mib in mibs))

    return figures | {
        "peak MiB in each third": [peak(third) for third in range(3)],
        "players' moves meanwhile": sum(began < answered < ended for _, answered in record.waits),
        "players' longest wait (s)": round(record.longest_wait(began, ended), 1),
    }


def _faults(figures):
    if others := figures["answers"].keys() - {JUDGED, *RETRYABLE}:
        yield f"answers that cannot be retried: {others}"
    if figures["unanswered"]:
        yield f"{figures['unanswered']} commands were never answered"
    for code, (_, p99) in figures["p50 and p99 of each answer (s)"].items():
        if p99 > _SLOWEST_ANSWER:
            yield f"{code} took {p99} s at p99"
    _, middle, last = figures["peak MiB in each third"]
    if last > middle * _MOST_GROWTH:
        yield f"memory grew from {middle} to {last} MiB"
    if figures["capacity afterwards"] < figures["capacity a second"] / 2:
        yield "less than half of the capacity came back"


@click.command()
@click.option("--seconds", default=60, type=click.IntRange(10, 600), show_default=True, help="Of each flood.")
def main(seconds):
    """Flood a private installation, and exit 1 if it loses anything, grows, or does not recover."""
    judged_run(lambda folder: overload(folder, seconds), ("overload", *checker.KINDS))


if __name__ == "__main__":
    main()
