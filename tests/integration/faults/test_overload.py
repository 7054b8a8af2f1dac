import asyncio
from collections import Counter
from urllib.parse import urlsplit

import pytest

from qorgan_client import Client
from qorgan_contracts.commands import ORDERS, Pass, Refusal
from qorgan_contracts.problems import Problem
from qorgan_gateway import admission, limits
from qorgan_runtime import courier as couriers
from qorgan_runtime.bus import encode
from tests.support.table import new_id
from tests.support.waiting import eventually


async def test_a_crowded_courier_turns_commands_away_and_resends_only_the_overtaken(tester, monkeypatch):
    for name, value in {"CROWDED": 2, "RESEND_SECONDS": 0.1, "LONGEST_QUEUE_SECONDS": 0.3}.items():
        monkeypatch.setattr(couriers, name, value)
    monkeypatch.setattr(couriers, "GIVE_UP_SECONDS", 60)
    courier, sent, outcomes, replies = couriers.Courier(tester), Counter(), {}, set()

    async def hear(message):
        sent.update(order.command.id for order in message.orders)
        replies.add(message.reply)

    def submit():
        command = Pass(new_id(), new_id(), 0)
        courier.submit(command, "", (), lambda _, outcome: outcomes.update({command.id: outcome}))
        return command

    await tester.bus.listen(ORDERS, hear)
    await courier.start()
    first, second, *later = (submit() for _ in range(4))
    await eventually(lambda: outcomes.get(submit().id) == "unavailable")
    assert set(sent.values()) == {1}

    answer = encode([Refusal(second.match, second.id, "", "not_found")])
    await tester.bus.send(f"{replies.pop()}.refusals", answer)
    await eventually(lambda: sent[first.id] == 2)
    assert [sent[command.id] for command in later] == [1, 1]


async def test_requests_past_the_bound_are_turned_away_and_slow_senders_take_no_place(
    start, tester, monkeypatch
):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 1)
    monkeypatch.setattr(admission, "OVERLOAD_SECONDS", 0.2)
    silences = []
    monkeypatch.setattr(couriers.Silence, "begin", lambda silence: silences.append(silence))
    gateway = await start("gateway")
    address = urlsplit(gateway.url)
    _, slow = await asyncio.open_connection(address.hostname, address.port)
    slow.write(b"POST /api/v1/auth/telegram HTTP/1.1\r\nHost: test\r\nContent-Length: 100\r\n\r\n{")

    async def refusal_of(client):
        with pytest.raises(Problem) as refused:
            await client.events(new_id())
        return refused.value.code

    async with Client(gateway.url) as client:
        assert await refusal_of(client) == "not_found"
        async with tester.db.acquire() as db, db.transaction():
            await db.execute("LOCK TABLE match.log")
            held = asyncio.create_task(refusal_of(client))
            await eventually(lambda: db.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"))
            assert await refusal_of(client) == "unavailable"
            assert not silences
            while not silences:
                assert await refusal_of(client) == "unavailable"
            assert (await client.http.get(f"{gateway.url}/healthz")).status_code == 200
        assert await held == "not_found"
        assert await refusal_of(client) == "not_found"
    slow.close()
