"""Each limit holds at the number that docs/limits.md gives, and is refused with the right code."""

import asyncio
import json
import pkgutil
import re
from contextlib import AsyncExitStack, suppress
from importlib import import_module
from pathlib import Path

import httpx
import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from qorgan_client import Socket
from qorgan_contracts.commands import Play
from qorgan_contracts.events import Entry
from qorgan_contracts.frames import CLOSE_TOO_MANY, Hello, Ping, Pong, Refused
from qorgan_gateway import limits, routes
from qorgan_gateway.limits import Limiter, Rate
from qorgan_runtime.http import LARGEST_HEAD
from tests.doors.scene import Scene, bearer
from tests.doors.scene import routes as every_route
from tests.support.refusals import close_code
from tests.support.table import Table, new_id

PAGE = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
RATES = {
    rate.name: rate
    for name in (
        limits.__name__,
        *(m.name for m in pkgutil.iter_modules(routes.__path__, f"{routes.__name__}.")),
    )
    for rate in vars(import_module(name)).values()
    if isinstance(rate, Rate)
}
RATE_ROWS = re.findall(r"^\| `(\w+)` \|[^|]+\| (\w+)[^|]* \| ([\d,]+) \| ([\d,]+) \|$", PAGE, re.MULTILINE)
ROUTE_SPENDING = {
    "account_edits": "change_me",
    "bot_matches": "start_bot_match",
    "code_exchanges": "finish_oidc",
    "direct_invites": "create_invite",
    "guests": "create_guest",
    "histories": "get_history",
    "invites": "create_invite",
    "look_ups": "look_up",
    "player_searches": "search_players",
    "rating_pages": "get_leaderboard",
    "refused_words": "play",
    "rematches": "ask_for_rematch",
    "renewals": "renew_session",
    "reports": "report_match",
    "requests": "get_me",
    "requests_an_address": "get_config",
    "reviews": "review_match",
    "sign_ins": "start_oidc",
    "suggestions": "suggest_word",
}
FOR_PLAY = ("gateway", "players", "matchmaking", "match", "lexicon")


def number(text):
    return int(text.replace(",", ""))


def test_the_page_gives_every_rate_as_the_code_has_it():
    assert {name: Rate(name, number(burst), number(pace)) for name, _, burst, pace in RATE_ROWS} == RATES


def test_the_page_gives_every_bound_as_the_code_has_it():
    rows = re.findall(r"\| ([\d,]+)( KiB| MiB|)[^|]*\|.*`(qorgan_[\w.]+)` \|$", PAGE, re.MULTILINE)
    units = {"": 1, " KiB": 2**10, " MiB": 2**20}
    stated = {name: number(amount) * units[unit] for amount, unit, name in rows}
    assert stated == {
        name: pkgutil.resolve_name(name) for name in re.findall(r"`(qorgan_\w+\.[\w.]+)`", PAGE)
    }
    own = {name for name, value in vars(limits).items() if isinstance(value, int) and name[0] != "_"}
    assert {f"{limits.__name__}.{name}" for name in own} <= stated.keys()


def test_a_rate_admits_its_burst_and_then_its_pace(monkeypatch):
    limiter, rate, now = Limiter(enabled=True), Rate("trial", 3, 30), [100.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    assert [limiter.wait_for(rate, "one") for _ in range(4)] == [0, 0, 0, 2]
    assert limiter.wait_for(rate, "another") == 0
    now[0] += 2
    assert [limiter.wait_for(rate, "one") for _ in range(2)] == [0, 2]


@pytest.fixture
def tighten(monkeypatch):
    """`tighten(name)` leaves that rate one use an hour, and lifts the others."""
    real = Limiter.wait_for

    def tighten_rate(name):
        def wait_for(limiter, rate, who, **options):
            return real(limiter, Rate(f"tight {name}", 1, 1 / 60), who, **options) if rate.name == name else 0

        monkeypatch.setattr(Limiter, "wait_for", wait_for)

    return tighten_rate


async def test_each_rate_refuses_with_429_and_counts_by_whom_the_page_says(start_all, tighten):
    assert ROUTE_SPENDING.keys() == RATES.keys() - {"frames", "sockets_an_address"}
    http, operator = await start_all(*FOR_PLAY, rate_limits="on")
    scene, by_name = await Scene.set_up(http, operator), {route[0]: route for route in every_route()}
    counted_by = {name: by for name, by, _, _ in RATE_ROWS}
    letters = (await http.get(f"/api/v1/matches/{scene.match}")).json()["letters"]
    bodies = {
        "direct_invites": {"turn_seconds": 60, "to": new_id()},
        "refused_words": {"id": new_id(), "turn": 0, "cells": list(range(len(letters)))},
    }
    for rate, name in ROUTE_SPENDING.items():
        tighten(rate)
        request = scene.request(*by_name[name]) | ({"json": bodies[rate]} if rate in bodies else {})
        first, second, other = [
            await http.request(**request, headers=bearer(scene.tokens[role]))
            for role in ("owner", "owner", "guest")
        ]
        assert (first.status_code != 429, second.status_code) == (True, 429), rate
        assert second.json()["code"] == "rate_limited"
        assert int(second.headers["retry-after"]) >= 1
        assert (other.status_code == 429) == (counted_by[rate] == "Address"), rate


async def test_frames_past_the_rate_are_refused_or_close_the_socket(start_all, tighten):
    http, _ = await start_all("gateway", "players", rate_limits="on")
    token = (await http.post("/api/v1/auth/guest")).json()["token"]
    tighten("frames")
    socket, play = await Socket.connect(str(http.base_url), token), Play(new_id(), new_id(), 0, (0, 1, 2))
    for frame in (Ping(), play, Ping()):
        await socket.send(frame)
    assert isinstance(await socket.receive(), Pong)
    assert await socket.receive() == Refused(play.id, "rate_limited")
    assert await close_code(socket) == CLOSE_TOO_MANY


async def admitted_over_http(http, forwarded):
    return (await http.get("/api/v1/config", headers={"X-Forwarded-For": forwarded})).is_success


async def admitted_to_a_socket(http, forwarded):
    url = http.base_url.copy_with(scheme="ws", path="/api/v1/ws")
    async with connect(str(url), additional_headers={"X-Forwarded-For": forwarded}) as connection:
        with suppress(ConnectionClosed):
            await Socket(connection).send(Hello(""))
        return await close_code(Socket(connection)) != CLOSE_TOO_MANY


@pytest.mark.parametrize(
    ("rate", "admitted"),
    [("requests_an_address", admitted_over_http), ("sockets_an_address", admitted_to_a_socket)],
)
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(start, tighten, rate, admitted):
    tighten(rate)
    behind_a_proxy = {
        "192.0.2.1": True,
        "192.0.2.2": True,
        "192.0.2.3, 192.0.2.1": False,
        "192.0.2.2, 10.0.0.7": False,
        "::ffff:192.0.2.1": False,
        "2001:db8:0:1::1": True,
        "2001:db8:0:1:ffff::2": False,
        "2001:db8:0:2::1": True,
    }
    alone = {"192.0.2.1": True, "192.0.2.2": False}
    for proxies, expected in (("127.0.0.1, 10.0.0.0/8", behind_a_proxy), ("", alone), ("10.0.0.0/8", alone)):
        gateway = await start("gateway", rate_limits="on", trusted_proxies=proxies)
        async with httpx.AsyncClient(base_url=gateway.url) as http:
            assert {header: await admitted(http, header) for header in expected} == expected


async def status_of_unfinished(stack, request):
    """The request is never completed, so an answer shows that the server did not wait for the rest."""
    reader, writer = await asyncio.open_connection("127.0.0.1", stack.port)
    writer.write(request.encode())
    status = int((await asyncio.wait_for(reader.readline(), 20)).split()[1])
    writer.close()
    return status


async def test_a_large_body_or_head_is_refused_before_it_has_all_come(stack):
    head, large = "POST /api/v1/auth/telegram HTTP/1.1\r\nHost: qorgan\r\n", limits.LARGEST_BODY + 1
    chunked = f"{head}Transfer-Encoding: chunked\r\n\r\n{large:x}\r\n{' ' * large}\r\n"
    assert await status_of_unfinished(stack, f"{head}Content-Length: {large}\r\n\r\n") == 413
    assert await status_of_unfinished(stack, chunked) == 413
    for ending in ("", "\r\n\r\n"):
        padded = f"GET /healthz HTTP/1.1\r\nHost: qorgan\r\nPadding: {'x' * LARGEST_HEAD}{ending}"
        assert await status_of_unfinished(stack, padded) == 400


async def test_a_body_may_be_as_large_and_as_deep_as_stated_and_no_more(stack, guest):
    client = await guest(stack.url)

    async def answer_to(body):
        answer = await client.http.patch("/me", content=body, headers=bearer(client.token))
        return answer.status_code, answer.json().get("code")

    def nested(depth):
        return '{"a":' * depth + "1" + "}" * depth

    assert await answer_to("{}".ljust(limits.LARGEST_BODY)) == (200, None)
    assert await answer_to("{}".ljust(limits.LARGEST_BODY + 1)) == (413, "too_large")
    assert await answer_to(nested(limits.DEEPEST_NESTING)) == (200, None)
    assert await answer_to(nested(limits.DEEPEST_NESTING + 1)) == (400, "invalid_request")


async def test_an_empty_body_is_told_which_field_it_lacks(stack, guest):
    client = await guest(stack.url)
    answer = await client.http.post("/bot-matches", headers=bearer(client.token))
    assert (answer.status_code, "`level`" in answer.json()["detail"]) == (400, True)


@pytest.mark.parametrize("pieces", [1, 3])
async def test_a_frame_may_be_as_large_as_stated_and_no_more(stack, guest, pieces):
    async with (await guest(stack.url)).socket() as socket:
        for size in (limits.LARGEST_FRAME, limits.LARGEST_FRAME + 1):
            ping = json.dumps({"type": "ping"}).ljust(size)
            with suppress(ConnectionClosed):
                await socket.connection.send(ping if pieces == 1 else [ping[:5], ping[5:99], ping[99:]])
            if size == limits.LARGEST_FRAME:
                assert isinstance(await socket.receive(), Pong)
        assert await close_code(socket) == 1009


async def test_a_socket_too_many_closes_the_players_oldest(stack, guest):
    client, sockets = await guest(stack.url), []
    async with AsyncExitStack() as opened:
        for _ in range(limits.SOCKETS_A_PLAYER + 1):
            sockets.append(await opened.enter_async_context(client.socket()))
            await sockets[-1].send(Ping())
            await sockets[-1].next(Pong)
        assert await close_code(sockets[0]) == CLOSE_TOO_MANY
        await sockets[1].send(Ping())
        assert await sockets[1].next(Pong)


async def test_a_watch_too_many_is_refused_unless_one_has_ended(start, start_all, monkeypatch):
    monkeypatch.setattr(limits, "WATCHES_A_SOCKET", 2)
    http, _ = await start_all("gateway", "players")
    match = await start("match")
    first, second, third = [await Table.start(match) for _ in range(3)]
    socket = await Socket.connect(str(http.base_url), (await http.post("/api/v1/auth/guest")).json()["token"])
    for table in (first, second):
        await socket.watch(table.id)
        await socket.next(Entry)
    await socket.watch(third.id)
    assert await socket.receive() == Refused(None, "too_many_watches", third.id)

    await first.resign(0)
    while (await socket.next(Entry)).hash is None:
        pass
    await socket.watch(third.id)
    assert (await socket.next(Entry)).match == third.id
    await socket.close()


async def test_a_full_gateway_and_a_silent_socket_are_turned_away(start, monkeypatch):
    url = f"ws{(await start('gateway')).url.removeprefix('http')}/api/v1/ws"
    for limit, code in (("HELLO_SECONDS", 4401), ("SOCKETS_A_GATEWAY", 1013)):
        monkeypatch.setattr(limits, limit, 1 if limit == "HELLO_SECONDS" else 0)
        async with connect(url) as connection:
            assert await close_code(Socket(connection)) == code


async def test_a_request_that_stalls_loses_its_connection_and_a_socket_does_not(start, monkeypatch):
    monkeypatch.setattr("qorgan_runtime.http.REQUEST_SECONDS", 1)
    url = httpx.URL((await start("gateway")).url)
    head = b"POST /api/v1/auth/telegram HTTP/1.1\r\nHost: qorgan\r\n"

    async def answer_to(sent):
        reader, writer = await asyncio.open_connection(url.host, url.port)
        writer.write(sent)
        answer = await asyncio.wait_for(reader.read(), 20)
        writer.close()
        return answer

    async with connect(str(url.copy_with(scheme="ws", path="/api/v1/ws"))) as connection:
        stalled = (b"", head, head + b"Content-Length: 9\r\n\r\n{")
        assert await asyncio.gather(*map(answer_to, stalled)) == [b""] * 3
        await (await connection.ping())
