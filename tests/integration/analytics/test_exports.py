import asyncio
import csv
import io
import json
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from qorgan_analytics import exports
from qorgan_client import Client
from qorgan_contracts.matches import ENDINGS, Ending
from qorgan_contracts.problems import Problem
from qorgan_contracts.rating import RATING_CHANGES
from qorgan_runtime import directory, feeds
from tests.support.analytics import caught_up
from tests.support.waiting import eventually

FORMULA = '=HYPERLINK("x"),1'


@pytest.fixture
async def desk(start, analytics):
    """A client with an operator's token."""
    gateway = await start("gateway")
    await gateway.db.execute("INSERT INTO players.operators VALUES ('tester', $1)", directory.token_hash("t"))
    async with Client(gateway.url, "t") as client:
        yield client


async def text_of(pieces):
    return b"".join([piece async for piece in pieces]).decode()


async def test_exports_hold_each_row_of_the_range_once_and_no_formula(
    start, store, analytics, desk, monkeypatch
):
    monkeypatch.setattr(exports, "ROWS_A_PART", 4)
    history = await store(20)
    await analytics.db.execute("UPDATE players.accounts SET name = $1", FORMULA)
    await start("rating")
    changes = await eventually(lambda: feeds.head(analytics.db, RATING_CHANGES))
    await caught_up(analytics.db)
    span = (history.endings[3].at, history.endings[15].at)
    wanted = [ending.match for ending in history.endings[3:15]]

    rows = list(csv.DictReader(io.StringIO(await text_of(desk.export_data("matches", "csv", *span)))))
    assert [row["match_id"] for row in rows] == wanted
    assert {row["name_0"] for row in rows} == {f"'{FORMULA}"}
    lines = (await text_of(desk.export_data("matches", "ndjson", *span))).splitlines()
    assert [(row["match_id"], row["name_0"]) for row in map(json.loads, lines)] == [
        (m, FORMULA) for m in wanted
    ]
    rows = csv.DictReader(io.StringIO(await text_of(desk.export_data("rating_changes"))))
    assert sorted(int(row["position"]) for row in rows) == list(range(1, changes + 1))

    [header] = (await text_of(desk.export_data("matches", since=datetime.now(UTC)))).splitlines()
    assert header.startswith("match_id,")
    with pytest.raises(Problem, match="later than"):
        await text_of(desk.export_data("matches", "csv", *reversed(span)))


async def test_the_feed_resumes_from_any_cursor_with_no_gap_or_repeat(start, store, analytics, desk):
    await start("rating")
    history = await store(10)
    changes = await eventually(lambda: feeds.head(analytics.db, RATING_CHANGES))

    items, cursor = [], None
    while (page := await desk.feed(cursor, limit=3)).items:
        items.append(page.items[0])
        cursor = page.items[0].cursor
    assert [item.event for item in items[:10]] == [replace(one, course=None) for one in history.endings]
    assert len(items) == 10 + changes
    assert items == (await desk.feed()).items
    assert (await desk.feed("now")).cursor == cursor

    waiting = asyncio.create_task(desk.feed(cursor, wait=10))
    [ending] = (await store(1, seed=1)).endings
    arrived = [item.event for item in (await waiting).items if isinstance(item.event, Ending)]
    assert arrived == [replace(ending, course=None)]
    for bad in ("x", "-1-0", f"{await feeds.head(analytics.db, ENDINGS) + 1}-0"):
        with pytest.raises(Problem, match="cursor"):
            await desk.feed(bad)


async def test_histories_are_open_to_all_and_the_rest_only_to_operators(store, analytics, desk):
    player = (await store(4)).players[0]
    await caught_up(analytics.db)
    assert (await desk.overview("year")).matches.all == 4
    assert await desk.farming() == []
    async with Client(desk.url) as anyone:
        assert len((await anyone.history(player)).matches) == (await anyone.record(player)).total.played > 0
        for path in ("overview", "farming", "feed", "exports/matches"):
            assert (await anyone.http.get(f"/admin/{path}")).status_code == 401
    for path in (
        f"/players/{player}/matches?limit=0",
        f"/players/{player}/matches?mode=x",
        "/admin/overview?period=x",
        "/admin/exports/x",
        "/admin/exports/matches?since=soon",
    ):
        with pytest.raises(Problem) as refused:
            await desk.send("GET", path)
        assert refused.value.status == 400
    for query in ("since=2020-01-31", "since=0001-01-01T00:00:00%2B05:00&until=9999-12-31T23:59:59-05:00"):
        assert len((await desk.send("GET", f"/admin/exports/matches?{query}")).text.splitlines()) == 5
