"""Times every HTTP route and every command, on a small installation and on a large one."""

import asyncio
import json
import re
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

import click
import httpx
import uvloop

from qorgan_cli.main import main as qorgan
from qorgan_runtime import database
from tests.bench.arena import installation, until_caught_up, until_quiet
from tests.bench_routes import commands, requests
from tests.support.history import store_history
from tests.support.mirror import mirror_of
from tests.support.telegram_server import TelegramServer

SIZES = {"small": (200, 20), "large": (100_000, 100_000)}
"""Matches and players."""
OPENAPI = json.loads((Path(__file__).parents[2] / "contracts/openapi.json").read_bytes())
_SET_ASIDE = "INSERT INTO runtime.set_aside VALUES ($1, 1, 'A benchmark')"


class Stopwatch:
    def __init__(self, stack):
        self.stack, self.times = stack, defaultdict(list)
        self.http = httpx.Client(base_url=f"{stack.url}/api/v1", timeout=120)

    def call(self, route, token=None, body=None, **names):
        method, template = route.split()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        began = time.perf_counter()
        answer = self.http.request(method, template.format(**names), headers=headers, json=body)
        self.times[route].append(time.perf_counter() - began)
        assert answer.is_success, (route, answer.text)
        return answer.json() if "/json" in answer.headers.get("content-type", "") and answer.content else None

    def command(self, line, **names):
        began = time.perf_counter()
        output = self.stack.cli(*line.format(**names).split()).stdout
        self.times[f"qorgan {line}"].append(time.perf_counter() - began)
        return output


def one_round(watch, arena, telegram, operator, busiest, old, word):
    call, folder = watch.call, watch.stack.data_dir.parent
    player = requests.player_routes(call, arena, busiest, old)
    requests.browser_sign_in(call, telegram)
    requests.operator_routes(call, operator, player, busiest, old, word)
    commands.imports_and_reverts(watch, folder, operator, word)
    call("POST /admin/set-aside/retry", operator, {"consumer": "players"})
    watch.command("aside retry lexicon.plays")
    report = call("GET /admin/reports?status=open", operator)["reports"][0]["id"]
    with mirror_of(folder) as mirror:
        commands.everyday_commands(
            watch, folder, mirror, player[0], word, id=old, player=busiest, report=report
        )


async def time_everything(matches, players, rounds):
    async with TelegramServer().running() as telegram, installation(**telegram.settings) as (stack, arena):
        db = await database.connect(stack.database_url, "bench", command_timeout=None)
        history = await store_history(db, stack.variables["QORGAN_SIGNING_KEY"], matches, players=players)
        watch = Stopwatch(stack)
        operator = json.loads(stack.cli("operator", "add", "bench", "--json").stdout)["token"]
        rated = [ending.match for ending in history.endings if ending.mode == "rated"]
        for number in range(rounds):
            await until_caught_up(db)
            await db.execute("VACUUM ANALYZE")
            await db.executemany(_SET_ASIDE, [("players",), ("lexicon.plays",)])
            await until_quiet(stack)
            old, word = rated[len(rated) // 2 + number], "жаңасөз" + "л" * (number + 1)
            await asyncio.to_thread(
                one_round, watch, arena, telegram, operator, history.players[0], old, word
            )
        await db.close()
        print(f"{matches} matches, {history.events} events, {players} players", flush=True)
        return {name: statistics.median(seconds) * 1e3 for name, seconds in watch.times.items()}


def command_names(command, name):
    if not isinstance(command, click.Group):
        return [name]
    context = click.Context(command)
    return [
        line
        for word in command.list_commands(context)
        for line in command_names(command.get_command(context, word), f"{name} {word}")
    ]


def main(rounds):
    small, large = (uvloop.run(time_everything(*size, rounds)) for size in SIZES.values())
    print(f"{'small ms':>9} {'large ms':>9}")
    for name in sorted(large, key=lambda name: (name.startswith("qorgan"), -large[name])):
        print(f"{small[name]:9.1f} {large[name]:9.1f}  {name}")
    timed = [re.sub(r"\?.*", "", name).replace("қала", "{word}") + " " for name in large]
    routes = [
        f"{m.upper()} {p.removeprefix('/api/v1')}" for p, methods in OPENAPI["paths"].items() for m in methods
    ]
    everything = routes + command_names(qorgan, "qorgan")
    untimed = [name for name in everything if not any(line.startswith(f"{name} ") for line in timed)]
    print(
        f"Of {len(routes)} routes and {len(everything) - len(routes)} commands, not timed:",
        *untimed,
        sep="\n  ",
    )


if __name__ == "__main__":
    main(int(sys.argv[1]))
