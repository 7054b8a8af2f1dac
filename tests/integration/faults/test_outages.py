import asyncio
from contextlib import AsyncExitStack
from datetime import timedelta

import pytest

from qorgan_client import Client
from qorgan_contracts.events import ClockExtended, TurnTimedOut
from qorgan_contracts.matches import ENDINGS
from qorgan_contracts.problems import Problem
from qorgan_match import store
from qorgan_rules.clock import GRACE
from qorgan_runtime import feeds
from tests.chaos.proxies import nats_proxy, postgres_proxy
from tests.support.table import Table
from tests.support.waiting import eventually

TURN_SECONDS = 2


async def beaten_past(tester, moment):
    await eventually(lambda: tester.db.fetchval("SELECT last_ok > $1 FROM match.pulse", moment))


async def first_event(table, kind):
    async def look():
        return next((entry for entry in await table.entries() if isinstance(entry.event, kind)), None)

    return await eventually(look)


@pytest.fixture
async def proxies(settings):
    """Ask for it before `start`, so that it outlives the replicas."""
    async with postgres_proxy(settings.database_url) as postgres, nats_proxy(settings.nats_url) as nats:
        yield {"postgres": postgres, "nats": nats}


@pytest.fixture
def start_behind(proxies, start):
    return lambda name: start(name, database_url=proxies["postgres"].url, nats_url=proxies["nats"].url)


@pytest.mark.parametrize("down", ["match gateway timer", "match", "gateway", "postgres", "nats"])
async def test_scenario_8_a_turn_that_an_outage_outlasts_gets_its_time_back(
    start_behind, proxies, tester, down
):
    replicas = {name: await start_behind(name) for name in ("match", "gateway", "timer")}
    await beaten_past(tester, tester.clock.now())
    table = await Table.start(tester, mode="rated", turn_seconds=TURN_SECONDS)
    for name in down.split():
        if name in proxies:
            proxies[name].go_away()
        else:
            await replicas[name].shut_down()
    deadline = (await table.state()).deadline
    await eventually(lambda: tester.clock.now() > deadline + 2 * GRACE)
    assert await table.kinds() == ["match_started"]

    back = tester.clock.now()
    for name in reversed(down.split()):
        if name in proxies:
            proxies[name].away = False
        else:
            await start_behind(name)
    extension = (await first_event(table, ClockExtended)).event
    assert extension.outage.began < deadline < back < extension.outage.ended
    assert extension.deadline >= back + timedelta(seconds=TURN_SECONDS)
    await table.play(0, "қала")
    assert "turn_timed_out" not in (await table.kinds())[:3]


async def test_a_player_who_disconnects_gets_no_time_back(start, tester, guest, monkeypatch):
    # A busy machine can stall for the usual 2 s, and that would be a true outage.
    monkeypatch.setattr(store, "SHORTEST_OUTAGE", timedelta(seconds=10))
    *_, gateway = [await start(name) for name in ("players", "match", "timer", "gateway")]
    clients = [await guest(gateway.url) for _ in range(2)]
    await beaten_past(tester, tester.clock.now())
    async with AsyncExitStack() as sockets:
        players = tuple(client.player.id for client in clients)
        table = await Table.start(tester, players=players, turn_seconds=TURN_SECONDS)
        for client in clients:
            socket = await sockets.enter_async_context(client.socket())
            await socket.watch(table.id)
            await socket.receive()
            socket.connection.transport.abort()
    timed_out = await first_event(table, TurnTimedOut)
    assert timed_out.seq == 2
    gap = await tester.db.fetchval("SELECT last_ok FROM match.pulse") - timed_out.at
    assert gap > -timedelta(seconds=TURN_SECONDS), "beats went on with no player connected"


@pytest.mark.parametrize("server", ["postgres", "nats"])
async def test_scenario_11_services_report_unready_return_and_drain_the_backlog(
    start_behind, proxies, start, tester, server
):
    names = ("players", "matchmaking", "timer", "rating", "analytics", "gateway")
    replicas = [await start_behind(name) for name in names]
    await start("match")

    async def all_report(ready):
        return all([await replica.is_ready() == ready for replica in replicas])

    async def drained():
        counts = "SELECT (SELECT count(*) FROM rating.ledger), (SELECT count(*) FROM analytics.matches)"
        return tuple(await tester.db.fetchrow(counts)) == (5, 5)

    async with Client(replicas[-1].url) as client:
        proxies[server].go_away()
        await eventually(lambda: all_report(False))
        assert (await client.http.get(f"{client.url}/readyz")).status_code == 503
        with pytest.raises(Problem) as refused:
            await client.sign_in_as_guest()
        assert refused.value.code == "unavailable"
        tables = [await Table.start(tester, mode="rated") for _ in range(5)]
        await asyncio.gather(*(table.resign(0) for table in tables))
        assert await feeds.head(tester.db, ENDINGS) == 5

        proxies[server].away = False
        await eventually(lambda: all_report(True))
        await eventually(drained)
        await client.sign_in_as_guest()
    assert not any(replica.stopping.is_set() for replica in replicas)
