"""A small world to act in, and for each route a request that makes sense there."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from qorgan_gateway.app import create_app
from tests.support.table import new_id
from tests.support.telegram import launch_data

WORD = "алма"
SPOIL_A_SCENE = {
    "accept_invite",
    "set_drain",
    "ban",
    "block",
    "delete_me",
    "resign",
    "sign_in_with_telegram",
    "sign_out",
    "void_match",
}
"""After one of these routes, others need a new one."""
_REASON = {"reason": "A trial"}
_PAST = {"since": "2020-01-01T00:00:00Z", "until": "2020-01-02T00:00:00Z"}


def routes():
    """Each as its name, method and path, found from the application. Litestar adds the OPTIONS ones."""
    return sorted(
        (handler.operation_id or handler.handler_name, method, route.path_format)
        for route in create_app(None).routes
        for handler in route.route_handlers
        for method in handler.http_methods
        if method != "OPTIONS" and not route.path.startswith("/schema")
    )


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


@dataclass
class Scene:
    """The owner is to move in `match`, has lost `finished` and has made `link`, `report` and `suggestion`."""

    tokens: dict[str, str]
    owner: str
    match: str
    finished: str
    link: str
    direct: str
    """An invitation to the opponent."""
    report: int
    suggestion: str

    @classmethod
    async def set_up(cls, http, operator):
        async def post(path, token="", **body):
            answer = await http.post(f"/api/v1{path}", json=body, headers=bearer(token))
            assert answer.is_success, answer.text
            return answer.json()

        async def start_match():
            link = await post("/invites", pair[0]["token"], turn_seconds=None)
            return await post(f"/invites/{link['code']}/accept", pair[1]["token"])

        guest = await post("/auth/guest")
        banned, *pair = [await post("/auth/telegram", init_data=launch_data()) for _ in range(3)]
        await post(f"/admin/players/{banned['player']['id']}/ban", operator, **_REASON)
        finished, match = await start_match(), await start_match()
        first, second = pair if pair[0]["player"]["id"] == match["players"][0]["id"] else reversed(pair)
        owner = first["token"]
        await post(f"/matches/{finished['id']}/resign", owner, id=new_id())
        new_word = "".join("абвгдежзиклмнопр"[int(digit, 16)] for digit in new_id()[:8])
        return cls(
            {
                "stranger": "",
                "guest": guest["token"],
                "opponent": second["token"],
                "banned": banned["token"],
                "operator": operator,
                "owner": owner,
            },
            first["player"]["id"],
            match["id"],
            finished["id"],
            (await post("/invites", owner, turn_seconds=None))["code"],
            (await post("/invites", owner, turn_seconds=None, to=second["player"]["id"]))["code"],
            (await post(f"/matches/{finished['id']}/reports", owner))["id"],
            (await post("/suggestions", owner, word=new_word))["id"],
        )

    def path_values(self, name, path):
        ids = {
            "/matches/": self.match if name in ("play", "pass_turn", "resign") else self.finished,
            "/reports/": self.report,
            "/suggestions/": self.suggestion,
            "/imports/": 99,
        }
        known = {
            "id": next((id for part, id in ids.items() if part in path), self.owner),
            "code": self.direct if name == "decline_invite" else self.link,
            "word": WORD,
            "dataset": "matches",
            "name": "any",
            "version": "any",
            "path": "reference.css",
        }
        return {key: known[key] for key in re.findall(r"{(\w+)}", path)}

    def query(self, name):
        return {"name": "Ойыншы"} if name == "search_players" else {}

    def body(self, name):
        meaning = {"text": "A fruit", "language": "en"}
        return {
            "approve_suggestion": {"classes": ["noun"], "add_meanings": [meaning]},
            "ban": _REASON,
            "change_me": {"name": "Жаңа ат"},
            "create_invite": {"turn_seconds": 60},
            "edit_word": _REASON | {"add_meanings": [meaning]},
            "finish_oidc": {"code": "c", "state": "s", "secret": "s"},
            "pass_turn": {"id": new_id(), "turn": 0},
            "play": {"id": new_id(), "turn": 0, "cells": [0, 1, 2]},
            "reject_suggestion": _REASON,
            "resign": {"id": new_id()},
            "resolve_report": _REASON | {"status": "dismissed"},
            "retry_set_aside": {"consumer": "lexicon.plays"},
            "revert_import": _REASON,
            "set_drain": {"draining": False},
            "sign_in_with_telegram": {"init_data": launch_data()},
            "start_bot_match": {"level": "easy"},
            "suggest_word": {"word": "жоқсөзбұл"},
            "unban": _REASON,
            "void_match": _REASON,
            "void_window": _REASON | _PAST,
        }.get(name, {})

    def request(self, name, method, path):
        """The arguments of `httpx`'s `request`."""
        values = {key: quote(str(value)) for key, value in self.path_values(name, path).items()}
        body = None if method in ("GET", "HEAD") else self.body(name)
        return {"method": method, "url": path.format(**values), "params": self.query(name), "json": body}
