"""Who may use each route and each socket message. One that is missing from the tables here fails."""

import re
from typing import get_args

import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from qorgan_client import Socket
from qorgan_contracts.commands import Pass, Play, Resign
from qorgan_contracts.frames import ClientFrame, Hello, Ping, Pong, Refused, Unwatch, Visibility, Watch
from qorgan_runtime.settings import Settings
from tests.doors.scene import SPOIL_A_SCENE, Scene, bearer, routes
from tests.support.table import new_id

ROLES = ("stranger", "guest", "opponent", "banned", "operator")
OK, NO_TOKEN = "ok", "unauthorized"
STATUS_OF = {NO_TOKEN: 401, "banned": 403, "forbidden": 403, "not_a_player": 403}


def anyone(answer=OK):
    return (answer,) * len(ROLES)


def players(guest=OK, opponent=OK):
    """An operator's token is no player's."""
    return NO_TOKEN, guest, opponent, "banned", NO_TOKEN


def operators(answer=OK):
    return NO_TOKEN, "forbidden", "forbidden", "banned", answer


def each(names, answers):
    return dict.fromkeys(names.split(), answers)


ROUTES = {
    **each("game console static docs openapi asyncapi healthz readyz get_config", anyone()),
    **each("create_guest sign_in_with_telegram look_up get_match get_events get_match_rating", anyone()),
    **each("get_player get_history get_record get_rating_history get_leaderboard", anyone()),
    **each("start_oidc finish_oidc", anyone("telegram_not_configured")),
    **each("get_invite review_match", (OK, OK, OK, "banned", NO_TOKEN)),
    **each("get_me change_me list_blocks block unblock search_players renew_session sign_out", players()),
    **each("start_bot_match create_invite get_lobby leave_queue", players()),
    **each("suggest_word report_meaning own_suggestions", players()),
    "delete_me": (NO_TOKEN, OK, OK, OK, NO_TOKEN),
    "join_queue": players(guest="sign_in_required"),
    "accept_invite": players(opponent="invite_taken"),
    "decline_invite": players(guest="not_invited"),
    "cancel_invite": players("not_your_invite", "not_your_invite"),
    **each("play pass_turn", players("not_a_player", "not_your_turn")),
    **each("resign ask_for_rematch report_match", players(guest="not_a_player")),
    **each("metrics get_operator get_health list_actions list_set_aside get_drain set_drain", operators()),
    **each("get_clocks pause_clocks resume_clocks list_reports resolve_report", operators()),
    **each("find_players describe_player ban unban measure_agreement", operators()),
    **each(
        "find_matches replay_match audit_match audit_log export_match void_match void_window", operators()
    ),
    **each("get_overview find_farming export_data read_feed", operators()),
    **each("lexicon_summary find_words word_record edit_word lexicon_versions lexicon_imports", operators()),
    **each("suggestion_queue approve_suggestion reject_suggestion", operators()),
    **each("revert_import retry_set_aside", operators("not_found")),
}
MESSAGES = {
    Hello: (lambda scene: Hello(scene.tokens["owner"]), players("invalid_request", "invalid_request")),
    Watch: (lambda scene: Watch(scene.match), players()),
    Unwatch: (lambda scene: Unwatch(scene.match), players()),
    Visibility: (lambda scene: Visibility(False), players()),
    Ping: (lambda scene: Ping(), players()),
    Play: (lambda scene: Play(new_id(), scene.match, 0, (0, 1, 2)), players("not_a_player", "not_your_turn")),
    Pass: (lambda scene: Pass(new_id(), scene.match, 0), players("not_a_player", "not_your_turn")),
    Resign: (lambda scene: Resign(new_id(), scene.match), players(guest="not_a_player")),
}


def outcome(answer):
    if answer.is_success:
        return OK
    code = answer.json()["code"]
    assert answer.status_code == STATUS_OF.get(code, answer.status_code)
    return code


async def test_every_route_admits_those_whom_it_should_and_nobody_else(start_all):
    every = routes()
    assert {name for name, _, _ in every} == ROUTES.keys()
    http, operator = await start_all()
    scene, wrong = await Scene.set_up(http, operator), {}
    for name, method, path in every:
        answers = [
            outcome(
                await http.request(**scene.request(name, method, path), headers=bearer(scene.tokens[role]))
            )
            for role in ROLES
        ]
        if tuple(answers) != ROUTES[name]:
            wrong[name] = dict(zip(ROLES, answers, strict=True))
        if name in SPOIL_A_SCENE:
            scene = await Scene.set_up(http, operator)
    assert wrong == {}


def test_everything_under_admin_is_for_operators():
    under_admin = [name for name, _, path in routes() if "/admin/" in path]
    assert {ROUTES[name][:-1] for name in under_admin} == {operators()[:-1]}


async def answer_to(url, token, frame):
    socket = await Socket.connect(url, token)
    try:
        await socket.send(frame)
        if isinstance(frame, Unwatch | Visibility):
            await socket.send(Ping())
    except ConnectionClosed:
        pass
    answer = await socket.receive()
    await socket.close()
    return answer.code if isinstance(answer, Refused) else OK


async def test_every_socket_message_is_taken_from_those_who_may_send_it(start_all):
    assert MESSAGES.keys() == set(get_args(ClientFrame))
    http, operator = await start_all("gateway", "players", "matchmaking", "match", "lexicon")
    scene, url = await Scene.set_up(http, operator), str(http.base_url)
    for kind, (make, expected) in MESSAGES.items():
        answers = [await answer_to(url, scene.tokens[role], make(scene)) for role in ROLES]
        assert tuple(answers) == expected, kind


async def test_a_socket_takes_nothing_before_its_hello(start):
    gateway = await start("gateway")
    for frame in (Ping(), Watch(new_id()), Resign(new_id(), new_id())):
        async with connect(f"ws{gateway.url.removeprefix('http')}/api/v1/ws") as connection:
            socket = Socket(connection)
            await socket.send(frame)
            assert (await socket.receive()).code == NO_TOKEN
            with pytest.raises(ConnectionClosed):
                await socket.next(Pong)


async def test_another_site_can_neither_use_nor_read_nor_frame_the_console(start_all):
    http, operator = await start_all("gateway", "players")
    origin, path = {"Origin": "https://elsewhere.example"}, "/api/v1/admin/clocks/pause"
    signed_in = await http.get("/api/v1/admin/me", headers=bearer(operator) | origin)
    assert signed_in.is_success

    # All that a page elsewhere can send without asking first: a form, with whatever a browser adds by itself.
    ambient = origin | {"Cookie": f"token={operator}", "Content-Type": "text/plain"}
    form = await http.post(
        path, params={"token": operator}, content="{}", headers=ambient, auth=("", operator)
    )
    assert outcome(form) == NO_TOKEN

    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    page = await http.get("/admin")
    for answer in (signed_in, form, page, await http.options(path, headers=origin | asking)):
        assert not [name for name in answer.headers if name.startswith(("access-control-", "set-cookie"))]
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


def test_no_secret_has_a_default():
    secrets = [name for name in Settings.__struct_fields__ if re.search("(key|token|secret|password)$", name)]
    assert "signing_key" in secrets
    assert {getattr(Settings(), name) for name in (*secrets, "database_url", "nats_url")} == {None}
