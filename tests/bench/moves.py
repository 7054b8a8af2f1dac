"""What a durable move costs beside Colyseus: flat out, at 1,000 moves/s, and with hard bots thinking."""

import asyncio
import multiprocessing
import os
import sys
from collections import defaultdict
from random import Random
from statistics import fmean

import uvloop

from qorgan_client import Client
from qorgan_contracts.events import Entry
from tests.bench.arena import closed_loop, installation, measure, report, until_quiet
from tests.bench.colyseus import run_colyseus
from tests.bench.meter import percentile
from tests.bench.tables import play_open_loop
from tests.support.play import take_turn
from tests.support.waiting import eventually

HARD_BOT_MATCHES = 20
TURNS_A_RUN = 3


async def play_hard_bots(url, words, turns):
    """One person who answers the bot at once, match after match."""
    async with Client(url) as client:
        player = await client.sign_in_as_guest()
        async with client.socket() as socket:
            while True:
                match = await client.bot_match("hard")
                known = Random(0).sample([word for word in words if set(word) <= set(match.letters)], 60)
                await socket.watch(match.id, match.seq)
                while match.result is None:
                    if match.players[match.to_move].id == player.id:
                        match = await take_turn(match, client, known)
                    elif (await socket.next(Entry)).seq > match.seq:
                        match = await client.match(match.id)
                        turns.value += 1


def keep_bots_busy(url, words, turns):
    """In a process of its own, so that its pauses are not counted as the server's."""

    async def play():
        async with asyncio.timeout(120):
            await asyncio.gather(*(play_hard_bots(url, words, turns) for _ in range(HARD_BOT_MATCHES)))

    os.nice(10)
    uvloop.run(play())


async def by_turns(stack, arena, runs):
    """The machine's speed changes within seconds, so the two sides take turns, and a run is their mean."""
    ours, theirs = [], []
    for _ in range(TURNS_A_RUN):
        ours.append(await closed_loop(stack, arena, 2400))
        await until_quiet(stack)
        theirs.append(await asyncio.to_thread(run_colyseus, "postgres"))
        print(f"{ours[-1]['cpu_us']:.1f} µs a move against {theirs[-1]['cpu_us']:.1f}", flush=True)
    for name, turns in (("Qorgan", ours), ("Colyseus", theirs)):
        runs[f"{name}, closed loop"].append(
            {figure: fmean(turn.get(figure, 0) for turn in turns) for figure in turns[0]}
        )


async def one_run(runs):
    async with installation() as (stack, arena):
        await by_turns(stack, arena, runs)
        tables = await arena.tables(200, turns=80)
        runs["Qorgan, 1,000 moves/s"].append(await measure(stack, arena, play_open_loop(tables, 1000, 6)))

        spawn = multiprocessing.get_context("spawn")
        turns, short_words = spawn.Value("i"), [word for word in arena.words if len(word) <= 5]
        people = spawn.Process(target=keep_bots_busy, args=(stack.url, short_words, turns), daemon=True)
        people.start()
        await eventually(lambda: turns.value >= HARD_BOT_MATCHES)
        before = turns.value
        latencies = await play_open_loop(tables, 1000, 6)
        assert people.is_alive()
        people.kill()
        figures = {f"p{share}_ms": percentile(latencies, share / 100) * 1e3 for share in (50, 99)}
        runs["Qorgan, 1,000 moves/s beside 20 hard bots"].append(
            figures | {"bot_moves": turns.value - before}
        )
    runs["Colyseus with group commit, closed loop"].append(run_colyseus("postgres-grouped"))
    runs["Colyseus, 1,000 moves/s"].append(run_colyseus("postgres", think_ms=200))


def main(count):
    runs = defaultdict(list)
    for number in range(count):
        uvloop.run(one_run(runs))
        ours, theirs = (runs[f"{name}, closed loop"][-1]["cpu_us"] for name in ("Qorgan", "Colyseus"))
        print(f"run {number + 1} of {count}: {ours:.1f} µs a move against {theirs:.1f}", flush=True)
    cpu = {title: report(title, *figures).get("cpu_us") for title, figures in runs.items()}
    for ours, theirs in (
        ("Qorgan, closed loop", "Colyseus, closed loop"),
        ("Qorgan, closed loop", "Colyseus with group commit, closed loop"),
        ("Qorgan, 1,000 moves/s", "Colyseus, 1,000 moves/s"),
    ):
        print(f"CPU a move, {ours} / {theirs}: {cpu[ours] / cpu[theirs]:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
