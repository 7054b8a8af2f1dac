import asyncio
import gc
import io
import select
from contextlib import AsyncExitStack

import pytest

from qorgan_contracts.channels import Feed
from qorgan_runtime import database, feeds
from qorgan_runtime.consumer import Consumer
from tests.chaos.proxies import nats_proxy, postgres_proxy
from tests.support.waiting import eventually

NUMBERS = Feed("public.numbers", int, "")


async def record(db, page):
    await db.executemany("INSERT INTO effects VALUES ($1)", [(numbered.item,) for numbered in page])


@pytest.mark.parametrize(
    "statement", ["SELECT 1", "SELECT $1::int"], ids=["between statements", "within a statement"]
)
async def test_scenario_13_a_consumer_whose_connection_freezes_is_replaced_and_repeats_nothing(
    start, tester, settings, monkeypatch, statement
):
    monkeypatch.setattr(database, "COMMAND_TIMEOUT", 0.5)
    await tester.db.execute("CALL runtime.create_feed('public.numbers'); CREATE TABLE effects (n int)")
    await feeds.append(tester.db, NUMBERS, [1, 2, 3])
    frozen, woken = asyncio.Event(), asyncio.Event()

    async def effects():
        return [row[0] for row in await tester.db.fetch("SELECT n FROM effects ORDER BY n")]

    async with postgres_proxy(settings.database_url) as proxy:

        async def record_and_freeze(db, page):
            await record(db, page)
            if frozen.is_set():
                return
            await db.execute("SET LOCAL idle_in_transaction_session_timeout = '500ms'")
            for link in proxy.links:
                link.server.pause_reading()
            frozen.set()
            try:
                # With a parameter, Postgres is left waiting for the second half of the command.
                await db.execute(statement, *[1] * statement.count("$"), timeout=60)
            finally:
                woken.set()

        sleeper = await start(
            "sleeper",
            lambda service: Consumer(service, "test", NUMBERS, record_and_freeze).start(),
            database_url=proxy.url,
        )
        await frozen.wait()
        successor = await start("successor", lambda s: Consumer(s, "test", NUMBERS, record).start())
        assert await eventually(effects) == [1, 2, 3]

        await successor.shut_down()
        for link in proxy.links:
            link.server.resume_reading()
        await woken.wait()
        await feeds.append(tester.db, NUMBERS, [4])
        await eventually(lambda: tester.db.fetchval("SELECT true FROM effects WHERE n = 4"))
        assert await effects() == [1, 2, 3, 4]
        await sleeper.shut_down()


async def test_a_replica_that_nats_has_closed_for_good_stops_so_that_it_is_started_again(start, settings):
    async with nats_proxy(settings.nats_url) as proxy:
        replica = await start("timer", nats_url=proxy.url)
        [link] = proxy.links
        link.to_client(b"-ERR 'Slow Consumer'\r\n")
        await eventually(replica.stopping.is_set)


async def test_an_item_is_not_set_aside_because_a_migration_changed_a_prepared_statement(tester):
    await tester.db.execute("CALL runtime.create_feed('public.numbers'); CREATE TABLE effects (n int)")

    async def read_and_record(db, page):
        await db.fetch("SELECT * FROM effects")
        await record(db, page)

    async with AsyncExitStack() as held:
        for _ in range(database.POOL_SIZE):
            await (await held.enter_async_context(tester.db.acquire())).fetch("SELECT * FROM effects")
    await tester.db.execute("ALTER TABLE effects ADD COLUMN note text")
    await feeds.append(tester.db, NUMBERS, [1])
    await Consumer(tester, "test", NUMBERS, read_and_record).start()
    await eventually(lambda: tester.db.fetchval("SELECT n FROM effects"))
    assert not await tester.db.fetch("TABLE runtime.set_aside")


@pytest.mark.parametrize("loop_turns", range(4))
async def test_a_session_that_ends_just_before_a_copy_is_an_outage_and_not_an_error(
    tester, caplog, loop_turns
):
    """The turns decide whether asyncpg has read the server's last word, and then seen the socket close."""
    await tester.db.execute("CREATE TABLE effects (n int)")

    gc.collect()
    caplog.clear()

    async def copy_too_late():
        async with tester.db.acquire() as db, db.transaction():
            with db._transport.get_extra_info("socket").dup() as socket:
                await db.execute("SET LOCAL idle_in_transaction_session_timeout = 20")
                select.select([socket], [], [], 10)
            for _ in range(loop_turns):
                await asyncio.sleep(0)
            await db.copy_to_table("effects", source=io.BytesIO(b"1\n"))

    with pytest.raises(database.DATABASE_AWAY):
        await copy_too_late()
    assert await tester.db.fetchval("SELECT count(*) FROM effects") == 0
    gc.collect()
    asyncio.get_running_loop().call_exception_handler({"message": "a real fault"})
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == ["a real fault"]
