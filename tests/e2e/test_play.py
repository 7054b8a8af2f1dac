from datetime import timedelta

import pytest

from qorgan_client import Problem
from qorgan_client.board import best_cells
from tests.support.play import play_to_the_end, start_friendly
from tests.support.table import new_id


@pytest.fixture
async def pair(stack, guest):
    return await guest(stack.url), await guest(stack.url)


async def test_two_guests_play_a_match_of_real_words_to_its_end(pair, words):
    match, seats = await start_friendly(*pair, 90)
    match = await play_to_the_end(match, seats, words)

    assert (match.result.reason, sum(match.score), match.to_move, match.deadline) == (
        "board_full",
        25,
        None,
        None,
    )
    assert match.score[match.result.winner] > 12
    entries = await seats[0].events(match.id)
    assert [entry.seq for entry in entries] == list(range(1, match.seq + 1))
    assert entries[-1].hash == match.hash
    assert (await seats[0].look_up(match.words[0].word.upper())).playable


@pytest.mark.parametrize("turn_seconds", [60, 90, 120, None])
async def test_scenario_7_a_reload_shows_the_same_deadline_by_the_servers_clock(pair, turn_seconds):
    match, seats = await start_friendly(*pair, turn_seconds)
    [started], reloaded = await seats[0].events(match.id), await seats[0].match(match.id)
    assert (
        reloaded.deadline == match.deadline == (turn_seconds and started.at + timedelta(seconds=turn_seconds))
    )
    assert reloaded.now > started.at


async def test_a_resent_move_is_shown_the_match_as_it_first_was(pair, words):
    match, seats = await start_friendly(*pair)
    cells, command = best_cells(match, words), new_id().upper()
    first = await seats[0].play(match, cells, command)
    await seats[1].pass_turn(first)
    again = await seats[0].play(match, cells, command)
    assert (again.seq, again.hash, again.owners) == (first.seq, first.hash, first.owners)


async def test_only_the_players_may_move(pair, stack, guest):
    match, _ = await start_friendly(*pair)
    with pytest.raises(Problem) as refused:
        await (await guest(stack.url)).resign(match)
    assert (refused.value.status, refused.value.code) == (403, "not_a_player")


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, "invalid_request"),
        (b"\xff\xfe", 400, "invalid_request"),
        (b"[]", 400, "invalid_request"),
        (b"null", 400, "invalid_request"),
        (b'{"id": "x", "turn": 0, "cells": [0, 1, 2]}', 400, "invalid_request"),
        (b'{"id": "ID", "turn": 0, "cells": [0, 1, "\\ud800"]}', 400, "invalid_request"),
        (b'{"id": "ID", "turn": 0, "cells": [0, 1, 2], "x": "\\u0000"}', 400, "invalid_request"),
        (b'{"id": "ID", "turn": 0, "cells": [0, 1, 99999999999999999999999]}', 422, "bad_cell"),
        (b'{"id": "ID", "turn": 99999999999999999999999, "cells": [0, 1, 2]}', 409, "stale_turn"),
        (b"[" * 8000 + b"]" * 8000, 400, "invalid_request"),
        (b" " * 20_000, 413, "too_large"),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_a_bad_move_gets_a_problem_document_and_changes_nothing(pair, body, status, code):
    match, seats = await start_friendly(*pair)
    answer = await seats[0].http.post(
        f"/matches/{match.id}/moves",
        content=body.replace(b"ID", new_id().encode()),
        headers={"Authorization": f"Bearer {seats[0].token}"},
    )
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert answer.headers["content-type"] == "application/problem+json"
    assert (await seats[0].match(match.id)).seq == 1


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/nowhere", "not_found"),
        ("/matches/17", "not_found"),
        ("/matches/00000000-0000-0000-0000-000000000000", "not_found"),
        ("/words/a%00b", "invalid_request"),
        ("/auth/guest", "method_not_allowed"),
    ],
)
async def test_a_bad_address_gets_a_problem_document(pair, path, code):
    with pytest.raises(Problem) as refused:
        await pair[0].send("GET", path)
    assert refused.value.code == code
