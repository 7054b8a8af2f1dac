"""One call of each HTTP route. `call` times it under the route's name."""

import json
from datetime import UTC, datetime, timedelta

from tests.support.table import new_id
from tests.support.telegram import launch_data

WHY = {"reason": "A benchmark"}
_OPERATOR_READS = """
    actions audit clocks drain farming feed health lexicon lexicon/imports me lexicon/versions
    lexicon/words?prefix=қа lexicon/words/қала matches matches?word=қала overview overview?period=year
    players players?q=7771 set-aside suggestions
"""


def player_routes(call, arena, busiest, old):
    one, other = (call("POST /auth/telegram", body={"init_data": launch_data()}) for _ in "12")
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
    for reporter in (first, second):
        call("POST /matches/{id}/reports", reporter, {}, id=match["id"])
    call("POST /auth/sign-out", call("POST /auth/renew", theirs)["token"])
    guest = call("POST /auth/guest")["token"]
    call("POST /bot-matches", guest, {"level": "easy"})
    call("DELETE /me", guest)
    return mine, one["player"]["id"]


def browser_sign_in(call, telegram):
    begun = call("POST /auth/oidc/start")
    code, state = telegram.consent(begun["url"], 7)
    call("POST /auth/oidc/finish", body={"code": code, "state": state, "secret": begun["secret"]})


def operator_routes(call, token, player, busiest, old, word):
    for route in _OPERATOR_READS.split():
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


def ago(**span):
    return (datetime.now(UTC) - timedelta(**span)).strftime("%Y-%m-%dT%H:%M:%SZ")
