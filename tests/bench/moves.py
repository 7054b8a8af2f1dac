"""What a durable move costs beside Colyseus: flat out, at 1,000 moves/s, and with hard bots thinking."""

import asyncio
import sys
from collections import defaultdict
from random import Random

import uvloop

from qorgan_client import Client
from qorgan_contracts.events import Entry
from tests.bench.arena import closed_loop, installation, measure, report
from tests.bench.colyseus import run_colyseus
from tests.bench.tables import play_open_loop
from tests.support.play import take_turn

HARD_BOT_MATCHES = 20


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
                        turns.append(match.id)


async def one_run(runs):
    async with installation() as (stack, arena):
        runs["Qorgan, closed loop"].append(await closed_loop(stack, arena, 4000))
        tables = await arena.tables(200, turns=80)
        runs["Qorgan, 1,000 moves/s"].append(await measure(stack, arena, play_open_loop(tables, 1000, 6)))

        bot_turns, short_words = [], [word for word in arena.words if len(word) <= 5]

        async def beside_bots():
            people = [
                asyncio.create_task(play_hard_bots(stack.url, short_words, bot_turns))
                for _ in range(HARD_BOT_MATCHES)
            ]
            while len(bot_turns) < HARD_BOT_MATCHES:
                await asyncio.wait(people, timeout=0.1)
                assert not any(person.done() and person.exception() for person in people)
            bot_turns.clear()
            latencies = await play_open_loop(tables, 1000, 6)
            for person in people:
                person.cancel()
            await asyncio.wait(people)
            return latencies

        figures = await measure(stack, arena, beside_bots())
        shown = {name: figures[name] for name in ("moves", "p50_ms", "p99_ms")}
        runs["Qorgan, 1,000 moves/s beside 20 hard bots"].append(shown | {"bot_moves": len(bot_turns)})
    runs["Colyseus, closed loop"].append(run_colyseus("postgres"))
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
