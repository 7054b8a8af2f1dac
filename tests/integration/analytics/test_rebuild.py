import asyncio

from qorgan_analytics import matches
from qorgan_analytics.rebuild import rebuild
from qorgan_contracts.analytics import ReadFeed, SearchMatches
from qorgan_contracts.matches import ENDINGS
from qorgan_runtime import feeds
from qorgan_runtime.consumer import ask_for_retry, lags
from tests.support.analytics import caught_up, everything, set_aside
from tests.support.table import Table
from tests.support.waiting import eventually


def quietly(service):
    return rebuild(service, lambda done, total: None)


async def none_lags(db):
    return not any(lag.lag for lag in await lags(db) if lag.consumer.startswith("rating"))


async def test_rebuilt_analytics_equal_live_analytics(start, store, analytics, tester, void):
    await asyncio.gather(start("match"), start("rating"))
    old, new = await store(30, days=5), await store(10, days=0.02, seed=1)
    await everything(tester)
    for ending in old.endings[:6] + new.endings[:3]:
        await void(ending.match)
    await eventually(lambda: none_lags(tester.db))
    await tester.db.execute("INSERT INTO analytics.refused_words VALUES ('қңғ', 7, 'unknown_word', now())")
    live = await everything(tester)
    assert live["hour"].matches.all == 7
    assert await tester.db.fetchval("SELECT count(*) FROM reports.rating_changes WHERE cause = 'void'")

    await tester.db.execute(
        """
        DELETE FROM analytics.matches WHERE mode = 'bot';
        UPDATE analytics.matches SET voided = NOT voided WHERE mode = 'rated';
        INSERT INTO analytics.matches
            SELECT ended_at, gen_random_uuid(), started_at, seat_0, seat_1, 1, 1, 1, 1, 1, 1, 1, false, mode
                   , bot, reason, words FROM analytics.matches LIMIT 1;
        UPDATE analytics.tallies SET count = 99; UPDATE analytics.played_words SET plays = 99;
        UPDATE analytics.ratings SET value = 0; DELETE FROM analytics.rating_changes WHERE cause = 'void'
        """
    )
    steps = []
    rebuilt = await rebuild(tester, lambda done, total: steps.append((done, total)))
    assert await everything(tester) == live
    assert (rebuilt.matches, rebuilt.events, rebuilt.set_aside) == (40, old.events + new.events + 9, 0)
    assert steps[-1] == (49 + rebuilt.rating_changes,) * 2


async def test_an_ending_tells_what_the_log_does_whichever_replica_began_the_match(start, analytics, tester):
    first = await start("match")
    whole = await Table.start(tester, mode="rated", queued=(1.5, 4.0))
    handed_over = await Table.start(tester, bot="easy", mode="bot")
    for table in (whole, handed_over):
        await table.play(0, "қала")
        await table.pass_turn(1)
        await table.play(2, "сөз")
    await whole.resign(1)
    await first.shut_down()
    await start("match")
    await handed_over.resign(0)

    courses = [ending.item.course for ending in await feeds.read(tester.db, ENDINGS, 0)]
    assert [(course.turns, course.words) for course in courses] == [(3, "қала сөз")] * 2
    live = await everything(tester)
    assert live["matches"][0] == 2
    await quietly(tester)
    assert await everything(tester) == live
    assert [item.event.course for item in (await tester.bus.ask(ReadFeed())).items] == [None, None]


async def test_a_rebuild_leaves_the_service_answering_and_misses_no_match(store, analytics, tester):
    await store(10)
    await caught_up(tester.db)
    async with tester.db.acquire() as db, db.transaction():
        await db.execute("LOCK analytics.played_words IN SHARE MODE")
        rebuilding = asyncio.create_task(quietly(tester))
        await eventually(lambda: tester.db.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"))
        assert len((await tester.bus.ask(SearchMatches())).matches) == 10
        await store(2, seed=1)
    await rebuilding
    assert (await everything(tester))["year"].matches.all == 12


async def test_scenario_12_a_match_that_fails_is_set_aside_and_its_retry_equals_a_rebuild(
    start, store, tester, void
):
    await start("match")
    unlucky, voided, *_ = (await store(8)).endings
    await void(voided.match)
    await tester.db.execute(
        f"""ALTER TABLE analytics.matches ADD CONSTRAINT unlucky
            CHECK (voided OR match_id NOT IN ('{unlucky.match}', '{voided.match}'))"""
    )
    await start("analytics")
    assert (await everything(tester))["year"].matches.all == 6
    assert await set_aside(tester.db) == 2

    await tester.db.execute("ALTER TABLE analytics.matches DROP CONSTRAINT unlucky")
    for position in (1, 2):
        assert await ask_for_retry(tester.db, matches.CONSUMER, position)
    await feeds.wake(tester.bus, ENDINGS)
    await eventually(lambda: tester.db.fetchval("SELECT count(*) = 0 FROM runtime.set_aside"))
    retried = await everything(tester)
    assert retried["year"].matches.all == 7
    await quietly(tester)
    assert await everything(tester) == retried


async def test_a_rebuild_sets_aside_a_match_whose_log_is_damaged(store, tester):
    damaged, *_ = (await store(5)).endings
    await tester.db.execute(
        f"""ALTER TABLE match.log DISABLE TRIGGER append_only;
            DELETE FROM match.log WHERE match_id = '{damaged.match}' AND seq = 2"""
    )
    rebuilt = await quietly(tester)
    assert (rebuilt.matches, rebuilt.set_aside, await set_aside(tester.db)) == (4, 1, 1)
    assert damaged.match in await tester.db.fetchval("SELECT error FROM runtime.set_aside")


async def test_scenario_13_a_replica_that_froze_and_woke_counts_nothing_twice(
    start, store, tester, monkeypatch
):
    history = await store(6)
    frozen, thaw, woke = asyncio.Event(), asyncio.Event(), asyncio.Event()
    apply = matches.apply

    async def freeze(db, page):
        await apply(db, page)
        await db.execute("SET LOCAL idle_in_transaction_session_timeout = '100ms'")
        frozen.set()
        await thaw.wait()
        woke.set()

    with monkeypatch.context() as patch:
        patch.setattr(matches, "apply", freeze)
        await start("analytics")
    await frozen.wait()
    await start("analytics")
    await caught_up(tester.db)
    thaw.set()
    await woke.wait()
    await feeds.append(tester.db, ENDINGS, history.endings[:1] * 2)
    await feeds.wake(tester.bus, ENDINGS)
    assert (await everything(tester))["year"].matches.all == 6
    assert await set_aside(tester.db) == 0
