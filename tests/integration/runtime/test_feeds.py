import asyncio

import pytest

from qorgan_cli.services import PACKAGES
from qorgan_contracts.channels import Feed
from qorgan_runtime import database, feeds
from qorgan_runtime.consumer import Consumer, ask_for_retry, lags
from qorgan_runtime.migrate import migrate
from tests.support.servers import create_database
from tests.support.waiting import eventually

NUMBERS = Feed("public.numbers", int, "")


@pytest.fixture
async def applied(tester):
    await tester.db.execute(
        "CALL runtime.create_feed('public.numbers'); CREATE TABLE effects (id serial, n int)"
    )

    async def exactly(count):
        numbers = await tester.db.fetchval("SELECT array_agg(n ORDER BY id) FROM effects") or []
        return numbers if len(numbers) >= count else None

    return lambda count: eventually(lambda: exactly(count))


async def record(db, page):
    await db.executemany("INSERT INTO effects (n) VALUES ($1)", [(numbered.item,) for numbered in page])


@pytest.mark.parametrize(("outcome", "expected"), [("commit", [1, 2]), ("rollback", [2])])
async def test_scenario_10_a_slow_or_failed_writer_makes_no_gap(tester, applied, outcome, expected):
    await Consumer(tester, "test", NUMBERS, record).start()
    async with tester.db.acquire() as slow:
        transaction = slow.transaction()
        await transaction.start()
        await feeds.append(slow, NUMBERS, [1])
        later = asyncio.create_task(feeds.append(tester.db, NUMBERS, [2]))
        await eventually(lambda: tester.db.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"))
        await getattr(transaction, outcome)()
    assert await later == len(expected)
    assert await applied(len(expected)) == expected


async def test_two_replicas_apply_each_item_once_and_in_order(start, tester, applied):
    for _ in range(2):
        await start(
            "replica", lambda service: Consumer(service, "test", NUMBERS, record, rest_seconds=0).start()
        )
    for first in range(0, 200, 10):
        await feeds.append(tester.db, NUMBERS, range(first, first + 10))
        await feeds.wake(tester.bus, NUMBERS)
    assert await applied(200) == list(range(200))


async def test_an_item_that_fails_is_set_aside_and_can_be_retried(tester, applied):
    await tester.db.execute("ALTER TABLE effects ADD CONSTRAINT unlucky CHECK (n <> 13)")
    await feeds.append(tester.db, NUMBERS, [11, 12, 13, 14, 15])
    await Consumer(tester, "test", NUMBERS, record).start()
    assert await applied(4) == [11, 12, 14, 15]
    assert [(lag.lag, lag.set_aside) for lag in await lags(tester.db) if lag.consumer == "test"] == [(0, 1)]

    await tester.db.execute("ALTER TABLE effects DROP CONSTRAINT unlucky")
    assert await ask_for_retry(tester.db, "test", 3)
    assert await applied(5) == [11, 12, 14, 15, 13]


async def test_replicas_that_start_together_apply_each_migration_once(postgres_url):
    pool = await database.connect(await create_database(postgres_url), "test")
    outcomes = await asyncio.gather(*(migrate(pool, PACKAGES) for _ in range(3)))
    await pool.close()
    assert sorted(map(bool, outcomes)) == [False, False, True]
