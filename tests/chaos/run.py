"""A seeded run of players under faults, and its verdict. docs/reliability.md has the method."""

import asyncio
import shutil
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import asyncpg
import click
import uvloop

from qorgan_contracts.events import ClockExtended
from qorgan_contracts.operations import SERVICES
from tests.chaos import checker
from tests.chaos.faults import DECK, Fault, Injector
from tests.chaos.players import playing
from tests.chaos.record import Record
from tests.chaos.rig import rigged
from tests.support.waiting import eventually

TURN_SECONDS = 10
FAULTS_AT_ONCE = 3
_LENGTHS = {0.5: 5, 1.5: 4, 3: 5, TURN_SECONDS + 3: 1}
"""Seconds for which a fault is held, and how often. The longest outlasts a turn and every time limit."""


def deal(count, seed):
    """Whole shuffled decks, so that every kind of fault comes about equally often."""
    random, faults = Random(seed), []
    while len(faults) < count:
        faults += random.sample(DECK, len(DECK))
    return [(fault, *random.choices(list(_LENGTHS), list(_LENGTHS.values()))) for fault in faults[:count]]


async def run(folder, plan, *, moves, size, seed, takeovers=0, say=lambda _: None):
    """Returns the findings by kind, and the run's figures."""
    record = Record()
    async with rigged(folder, seed, TURN_SECONDS) as rig:
        words = await asyncio.to_thread(rig.stack.playable_words)
        injector, began = Injector(rig, record), time.time()
        crowd = {"friends": 4 * size, "rivals": 3 * size, "loners": max(size // 4, 1)}
        async with playing(rig.stack.url, words, record, seed=seed, **crowd):
            await eventually(lambda: len({mode for mode, _ in record.moves}) == 3, 120)
            stalls = [await _takeover(injector, record, Random(f"{seed} {n}")) for n in range(takeovers)]
            await _inject_all(injector, record, plan, moves, seed, say)
            await rig.until_ready(*SERVICES)
        seconds = time.time() - began
        say("Checking")
        db = await asyncpg.connect(rig.servers["postgres"].url)
        record.findings["errors"] += checker.logged_failures(rig.stack.log)
        findings, log = await checker.check(db, record, rig.variables)
        await db.close()

    ran_out = {(entry.match, entry.event.turn) for *_, entry in checker.timeouts(log)}
    return findings, {
        "seconds": round(seconds),
        "faults": len(plan),
        "faults by kind": dict(Counter(fault.action for fault, _ in plan)),
        **rig.postgres_proxy.done,
        **rig.nats_proxy.done,
        "moves acknowledged": record.moves.total(),
        "moves by mode": {" over ".join(kind): count for kind, count in sorted(record.moves.items())},
        "matches": dict(Counter(entries[0].event.mode for entries in log.values())),
        "clocks extended": sum(isinstance(e.event, ClockExtended) for es in log.values() for e in es),
        "turns sat out on purpose": len(ran_out & record.sat_out),
        "other turns that ran out": len(ran_out - record.sat_out),
        "longest wait for a move, before and after killing a match replica (s)": [
            tuple(round(record.longest_wait(*span), 2) for span in spans) for spans in stalls
        ],
    }


async def _takeover(injector, record, random):
    """Kills one of the two match replicas with no other fault about. Returns a span before, and one after."""
    began = time.time()
    await asyncio.sleep(3)
    killed = time.time()
    await injector.inject(Fault("kill", "match", "one"), 0, random)
    return (began + 1, killed - 1), (killed, killed + 1)


async def _inject_all(injector, record, plan, moves, seed, say):
    """Faults are spread over the moves, not over time, so that a slow machine runs the same test."""
    room, targets = asyncio.Semaphore(FAULTS_AT_ONCE), defaultdict(asyncio.Lock)

    async def inject(number, fault, seconds):
        async with targets[fault.target]:
            at = time.strftime("%H:%M:%S")
            say(f"{at} fault {number + 1}, at {record.moves.total():,} moves: {fault} ({seconds} s)")
            await injector.inject(fault, seconds, Random(f"{seed} {number}"))
        room.release()

    async def until_played(count):
        while (played := record.moves.total()) < count:
            await eventually(lambda: record.moves.total() > played, 120)

    async with asyncio.TaskGroup() as faults:
        for number, (fault, seconds) in enumerate(plan):
            await until_played(moves * number // len(plan))
            await room.acquire()
            faults.create_task(inject(number, fault, seconds))
    await until_played(moves)


def judged_run(work, kinds):
    """Prints the figures and findings of `work(folder)`, and exits 1 if there is a finding."""
    folder = Path(tempfile.mkdtemp(prefix="qorgan-chaos-"))
    click.echo(f"Data and logs are in {folder}, and stay there if the run fails.")
    findings, figures = uvloop.run(work(folder))
    for name, value in figures.items():
        click.echo(f"{name}: {value}")
    for kind in kinds:
        click.echo(f"findings, {kind}: {len(findings.get(kind, ()))}")
        for finding in findings.get(kind, ())[:10]:
            click.echo(f"    {finding}")
    if findings:
        sys.exit(1)
    shutil.rmtree(folder)


@click.command()
@click.option("--faults", default=5 * len(DECK), show_default=True)
@click.option("--moves", default=200_000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--takeovers", default=5, show_default=True, help="Timed kills of one match replica.")
def main(faults, moves, seed, takeovers):
    """Play under faults, and exit 1 if anything was lost, doubled or left stuck."""
    options = {"moves": moves, "size": 16, "seed": seed, "takeovers": takeovers, "say": click.echo}
    judged_run(lambda folder: run(folder, deal(faults, seed), **options), checker.KINDS)


if __name__ == "__main__":
    main()
