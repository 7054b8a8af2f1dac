"""Times every HTTP route and every command, on a small installation and on a large one."""

import json
import re
import statistics
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import uvloop

from qorgan_runtime import database
from qorgan_runtime.consumer import lags
from tests.bench.arena import installation, until_quiet
from tests.bench.lobby import BOT_TOKEN
from tests.support.history import store_history
from tests.support.table import new_id
from tests.support.telegram import launch_data
from tests.support.waiting import eventually

SIZES = {"small": (200, 20), "large": (100_000, 100_000)}
"""Matches and players."""
ROUNDS = 3
OPENAPI = json.loads((Path(__file__).parents[2] / "contracts/openapi.json").read_bytes())
WHY = {"reason": "A benchmark"}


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


def player_routes(call, arena, busiest, old):
    one, other = (
        call("POST /auth/telegram", body={"init_data": launch_data(bot_token=BOT_TOKEN)}) for _ in "12"
    )
    mine, theirs, them = one["token"], other["token"], other["player"]["id"]
    for route in ("/config", "/me", "/me/blocks", "/lobby", "/suggestions", "/leaderboard", "/words/қала"):
        call(f"GET {route}", mine)
    call("GET /players?name=7771", mine)
    for route in ("", "/matches", "/ratings", "/record"):
        call(f"GET /players/{{id}}{route}", id=busiest)
    for route in ("", "/events", "/rating", "/review"):
        call(f"GET /matches/{{id}}{route}", mine, id=old)
    call("PATCH /me", mine, {"name": "Сынақ"})
    call("PUT /me/blocks/{id}", mine, id=them)
    call("DELETE /me/blocks/{id}", mine, id=them)
    call("PUT /queue", mine)
    call("DELETE /queue", mine)
    call("POST /words/{word}/reports", mine, {}, word="қала")

    def invite():
        return call("POST /invites", mine, {"turn_seconds": 120, "to": them})["code"]

    call("DELETE /invites/{code}", mine, code=invite())
    call("POST /invites/{code}/decline", theirs, code=invite())
    call("GET /invites/{code}", code=(code := invite()))
    match = call("POST /invites/{code}/accept", theirs, code=code)
    first, second = (theirs, mine) if match["players"][0]["id"] == them else (mine, theirs)
    word = json.loads(arena.writer.script(match["id"], match["letters"])[0])
    call("POST /matches/{id}/moves", first, word, id=match["id"])
    call("POST /matches/{id}/pass", second, {"id": new_id(), "turn": 1}, id=match["id"])
    call("POST /matches/{id}/resign", first, {"id": new_id()}, id=match["id"])
    call("POST /matches/{id}/rematch", first, id=match["id"])
    call("POST /matches/{id}/reports", first, {}, id=match["id"])
    call("POST /auth/sign-out", call("POST /auth/renew", theirs)["token"])
    guest = call("POST /auth/guest")["token"]
    call("POST /bot-matches", guest, {"level": "easy"})
    call("DELETE /me", guest)
    return mine, one["player"]["id"]


def operator_routes(call, token, player, busiest, old, word):
    for route in (
        *(
            "actions",
            "audit",
            "clocks",
            "drain",
            "farming",
            "feed",
            "health",
            "lexicon",
            "lexicon/imports",
            "me",
        ),
        *(
            "lexicon/versions",
            "lexicon/words?prefix=қа",
            "lexicon/words/қала",
            "matches",
            "matches?word=қала",
        ),
        *("overview", "overview?period=year", "players", "players?q=7771", "set-aside", "suggestions"),
    ):
        call(f"GET /admin/{route}", token)
    call("GET /admin/exports/{dataset}?since={since}", token, dataset="matches", since=ago(days=1))
    call("GET /admin/matches?player={id}", token, id=busiest)
    for route in ("audit", "export", "replay"):
        call(f"GET /admin/matches/{{id}}/{route}", token, id=old)
    call("GET /admin/players/{id}", token, id=busiest)
    call("GET /admin/players/{id}/agreement?limit=1", token, id=busiest)
    call("POST /admin/matches/{id}/void", token, {"dry_run": True}, id=old)
    call("POST /admin/matches/void", token, {"since": ago(hours=1), "until": ago(hours=0), "dry_run": True})
    report = call("GET /admin/reports?status=open", token)["reports"][0]["id"]
    call("POST /admin/reports/{id}/resolve", token, WHY | {"status": "dismissed"}, id=report)
    for verdict, body, ending in (("approve", {"classes": ["noun"]}, "а"), ("reject", WHY, "е")):
        suggestion = call("POST /suggestions", player[0], {"word": word + ending})["id"]
        call(f"POST /admin/suggestions/{{id}}/{verdict}", token, body, id=suggestion)
    call("PATCH /admin/lexicon/words/{word}", token, WHY | {"retired": True}, word=word + "а")
    for route in ("clocks/pause", "clocks/resume", "players/{id}/ban", "players/{id}/unban"):
        call(f"POST /admin/{route}", token, WHY, id=player[1])
    call("PUT /admin/drain", token, {"draining": False})


def commands(command, folder, busiest, old):
    (folder / "match.json").write_text(command("match export {id}", id=old), "utf-8")
    (folder / "words.csv").write_text("word,class\nсынақсөз,noun\n", "utf-8")
    for line in (
        *(
            "--help",
            "status",
            "migrate",
            "actions",
            "aside list",
            "clocks status",
            "drain status",
            "operator list",
        ),
        *(
            "lexicon export",
            "lexicon show қала",
            "lexicon import {folder}/words.csv --source test",
            "lexicon imports",
        ),
        *(
            "lexicon suggestions",
            "lexicon versions",
            "lexicon bar қала --reason test",
            "lexicon unbar қала --reason test",
        ),
        *(
            "match find --word қала",
            "match replay {id}",
            "match audit {id}",
            "match reports",
            "match signals",
        ),
        *(
            "match key",
            "verify {folder}/match.json",
            "player find 7771",
            "player show {player}",
            "player create-test Сынақ",
        ),
        *("match void {id} --reason test", "rebuild ratings", "rebuild analytics", "match audit --all"),
    ):
        command(line, id=old, player=busiest, folder=folder)


def ago(**span):
    return (datetime.now(UTC) - timedelta(**span)).strftime("%Y-%m-%dT%H:%M:%SZ")


async def time_everything(matches, players):
    async with installation() as (stack, arena):
        db = await database.connect(stack.database_url, "bench", command_timeout=None)
        history = await store_history(db, stack.variables["QORGAN_SIGNING_KEY"], matches, players=players)

        async def caught_up():
            return not any(consumer.lag for consumer in await lags(db))

        await eventually(caught_up, 600)
        await db.execute("ANALYZE")
        await db.close()
        await until_quiet(stack)
        watch, busiest = Stopwatch(stack), history.players[0]
        token = json.loads(watch.command("operator add bench --json"))["token"]
        rated = [ending.match for ending in history.endings if ending.mode == "rated"]
        for number in range(ROUNDS):
            old = rated[len(rated) // 2 + number]
            player = player_routes(watch.call, arena, busiest, old)
            operator_routes(watch.call, token, player, busiest, old, "жаңасөз" + "лмн"[number])
        commands(watch.command, stack.data_dir.parent, busiest, old)
        print(f"{matches} matches, {history.events} events, {players} players", flush=True)
        return {name: statistics.median(seconds) * 1e3 for name, seconds in watch.times.items()}


def main():
    small, large = (uvloop.run(time_everything(*size)) for size in SIZES.values())
    print(f"{'small ms':>9} {'large ms':>9}")
    for name in sorted(large, key=lambda name: (name.startswith("qorgan"), -large[name])):
        print(f"{small[name]:9.1f} {large[name]:9.1f}  {name}")
    timed = {re.sub(r"\?.*", "", name).replace("қала", "{word}") for name in large}
    routes = {
        f"{m.upper()} {p.removeprefix('/api/v1')}" for p, methods in OPENAPI["paths"].items() for m in methods
    }
    print("Not timed:", ", ".join(sorted(routes - timed)))


if __name__ == "__main__":
    main()
