"""Imports a 300,000-row table during play, then times look-ups. Arguments are more files to import."""

import asyncio
import csv
import json
import os
import random
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import openpyxl

from qorgan_client import Client
from qorgan_client.board import best_cells
from qorgan_rules.alphabet import BOARD_LETTERS
from tests.bench.meter import percentile
from tests.support.play import start_friendly
from tests.support.stack import QORGAN, Stack

ROWS, MATCHES, LOOK_UPS = 300_000, 4, 2000
GOAL_SECONDS, GOAL_MIB, GOAL_LOOK_UP_MS = 30, 500, 5


def write_table(path, known):
    """Every row is a new word, with a definition and two glosses."""
    chance, words = random.Random(1), set()
    while len(words) < ROWS:
        word = "".join(chance.choices(BOARD_LETTERS, k=chance.randint(5, 12)))
        if word not in known:
            words.add(word)
    words = chance.sample(sorted(words), ROWS)
    rows = [["сөз", "сөз табы", "мағынасы", "ru", "en"]]
    for n, word in enumerate(words):
        rows.append([word, "зат есім", f"Өлшеу үшін жасалған сөз, {n}", f"слово {n}", f"word {n}"])
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
    return words


def import_file(stack, path):
    """The report, the seconds taken and the command's peak memory in MiB."""
    command = [QORGAN, "lexicon", "import", path, "--source", Path(path).name, "--json"]
    began = time.perf_counter()
    with subprocess.Popen(command, env=stack.environment, stdout=subprocess.PIPE) as process:
        report = json.loads(process.stdout.read())
        _, _, usage = os.wait4(process.pid, 0)
    return (
        report,
        time.perf_counter() - began,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024),
    )


async def keep_playing(players, words, waits):
    while True:
        match, seats = await start_friendly(*players)
        spellable = [word for word in words if set(word) <= set(match.letters)]
        while match.result is None:
            cells, mover = best_cells(match, spellable), seats[match.to_move]
            began = time.perf_counter()
            match = await (mover.play(match, cells) if cells else mover.pass_turn(match))
            waits.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.1)


async def import_during_play(stack, path, words):
    waits = []
    async with AsyncExitStack() as clients, asyncio.TaskGroup() as tasks:
        players = [await clients.enter_async_context(Client(stack.url)) for _ in range(2 * MATCHES)]
        for player in players:
            await player.sign_in_as_guest()
        games = [tasks.create_task(keep_playing(players[n::MATCHES], words, waits)) for n in range(MATCHES)]
        outcome = await asyncio.to_thread(import_file, stack, path)
        await asyncio.sleep(5)  # Replicas now take the new words in, which must not stop play either.
        for game in games:
            game.cancel()
    return *outcome, waits


async def time_look_ups(url, words):
    waits = []
    async with aiohttp.ClientSession(f"{url}/api/v1/") as http:
        for word in random.Random(2).sample(words, LOOK_UPS):
            began = time.perf_counter()
            async with http.get(f"words/{word}") as answer:
                assert (await answer.json())["playable"]
            waits.append(1000 * (time.perf_counter() - began))
    return waits


def spread(waits):
    return (
        f"p50 {percentile(waits, 0.5):.1f} ms, p99 {percentile(waits, 0.99):.1f} ms, most {max(waits):.0f} ms"
    )


def meets_goals(name):
    with TemporaryDirectory() as folder, Stack(Path(folder, "data"), rate_limits="off") as stack:
        for path in sys.argv[1:]:
            report, seconds, _ = import_file(stack, path)
            print(f"{Path(path).name}: {report['meanings']} meanings, {seconds:.1f} s")
        known = stack.playable_words()
        table = Path(folder, name)
        added = write_table(table, set(known))
        report, seconds, mib, moves = asyncio.run(import_during_play(stack, table, known[::4]))
        look_ups = asyncio.run(time_look_ups(stack.url, known + added))
    assert report["newly_playable"] == ROWS, report["skipped"][:5]
    print(f"{name}, {ROWS:,} rows: {seconds:.1f} s (goal {GOAL_SECONDS}), {mib:.0f} MiB (goal {GOAL_MIB})")
    print(f"{len(moves)} moves over HTTP meanwhile, none failed: {spread(moves)}")
    print(f"{LOOK_UPS} look-ups over HTTP: {spread(look_ups)} (goal: p99 under {GOAL_LOOK_UP_MS} ms)")
    return seconds <= GOAL_SECONDS and mib <= GOAL_MIB and percentile(look_ups, 0.99) <= GOAL_LOOK_UP_MS


if __name__ == "__main__":
    met = [meets_goals(name) for name in ("table.csv", "table.xlsx")]
    sys.exit(0 if all(met) else "A goal was missed.")
