"""People's moves beside 20 hard matches, and the bot's memory over many matches."""

import argparse
import asyncio
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from uuid import uuid4

from qorgan_client import Client
from qorgan_client.board import best_cells
from qorgan_contracts.commands import Pass, Play, Resign
from qorgan_contracts.events import Entry, MatchFinished, WordPlayed
from qorgan_lexicon.shipped import shipped_lexicon
from qorgan_rules.spelling import WordIndex
from tests.bench.lobby import for_each
from tests.bench.meter import cpu_seconds, families, percentile
from tests.support.play import start_friendly
from tests.support.stack import Stack

HARD_MATCHES = 20
SLOWEST_MS = 25
MOST_GROWTH_MIB = 10
# Hard takes most of the time, so it gets one match in 25.
LEVELS = ("hard", *["easy", "medium"] * 12)


class Guests:
    def __init__(self, url, clients):
        self._url, self._clients = url, clients
        self._index = WordIndex([word for word in shipped_lexicon().words() if len(word) <= 4])

    async def new(self):
        client = await self._clients.enter_async_context(Client(self._url))
        await client.sign_in_as_guest()
        return client, await self._clients.enter_async_context(client.socket())

    def cells(self, match):
        """From a few words only, so that choosing does not delay the moves being timed."""
        return best_cells(match, self._index.listed(self._index.spelt_by(match.letters))[:60])

    async def against_hard(self, client, socket):
        match = await client.bot_match("hard")
        await socket.watch(match.id, match.seq)
        while not match.result:
            if match.players[match.to_move].id != client.player.id:
                while (entry := await socket.next(Entry)).match != match.id or entry.seq <= match.seq:
                    pass
                match = await client.match(match.id)
            else:
                cells = self.cells(match)
                match = await (client.play(match, cells) if cells else client.pass_turn(match))

    async def time_moves(self, seconds):
        """Milliseconds from a word leaving one socket to its reaching the other."""
        sockets, times, until = dict([await self.new(), await self.new()]), [], time.monotonic() + seconds
        while time.monotonic() < until:
            match, seats = await start_friendly(*sockets)
            for socket in sockets.values():
                await socket.watch(match.id, match.seq)
            while not match.result and (cells := self.cells(match)):
                await asyncio.sleep(0.02)
                play, sent = Play(str(uuid4()), match.id, match.turn, cells), time.perf_counter()
                await sockets[seats[match.to_move]].send(play)
                while (await sockets[seats[1 - match.to_move]].next(Entry)).id != play.id:
                    pass
                times.append(1000 * (time.perf_counter() - sent))
                match = await seats[0].match(match.id)
            if not match.result:
                await seats[0].resign(match)
        return times


async def beside_hard_matches(stack, guests, seconds):
    async def keep_playing(client, socket):
        while True:
            await guests.against_hard(client, socket)

    alone = await guests.time_moves(seconds / 2)
    players = [await guests.new() for _ in range(HARD_MATCHES)]
    async with asyncio.TaskGroup() as group:
        matches = [group.create_task(keep_playing(*player)) for player in players]
        await asyncio.sleep(1)
        before = cpu_seconds(stack)["bot"]
        beside = await guests.time_moves(seconds)
        busy = (cpu_seconds(stack)["bot"] - before) / seconds
        for match in matches:
            match.cancel()
    for name, times in (("alone", alone), (f"beside {HARD_MATCHES} hard matches", beside)):
        p50, p99 = percentile(times, 0.5), percentile(times, 0.99)
        print(f"{len(times)} moves {name}: p50 {p50:.1f} ms, p99 {p99:.1f} ms")
    print(f"The bot used {busy:.0%} of a core. Goal: p99 under {SLOWEST_MS} ms.")
    return percentile(beside, 0.99) < SLOWEST_MS


async def one_bot_turn(client, socket, level):
    match = await client.bot_match(level)
    await socket.watch(match.id)
    if match.players[0].id == client.player.id:
        await socket.send(Pass(str(uuid4()), match.id, 0))
    while not isinstance((await socket.next(Entry)).event, WordPlayed):
        pass
    await socket.send(Resign(str(uuid4()), match.id))
    while not isinstance((await socket.next(Entry)).event, MatchFinished):
        pass


async def over_many_matches(stack, guests, matches):
    idle, sizes = [await guests.new() for _ in range(16)], []

    async def one(number):
        player = idle.pop()
        await one_bot_turn(*player, LEVELS[number % len(LEVELS)])
        idle.append(player)

    for part in range(1, 6):
        await for_each(range(matches // 5), one, len(idle))
        sizes.append(sum(process.memory_info().rss for process in dict(families(stack))["bot"]) / 2**20)
        print(
            f"After {part * (matches // 5):,} matches the bot and its worker hold {sizes[-1]:.1f} MiB",
            flush=True,
        )
    print(f"Goal: growth under {MOST_GROWTH_MIB} MiB.")
    return sizes[-1] - sizes[0] < MOST_GROWTH_MIB


async def measure(stack, options):
    async with AsyncExitStack() as clients:
        guests = Guests(stack.url, clients)
        quick = await beside_hard_matches(stack, guests, options.seconds)
        return await over_many_matches(stack, guests, options.matches) and quick


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument(
        "--matches", type=int, default=10_000, help="each is resigned after the bot's first turn"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder, "data"), rate_limits="off") as stack:
        sys.exit(not asyncio.run(measure(stack, options)))


if __name__ == "__main__":
    main()
