import asyncio

import asyncpg
import pytest
from msgspec.structs import replace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from qorgan_contracts.matches import ENDINGS
from qorgan_contracts.problems import Problem
from qorgan_contracts.rating import RATING_CHANGES
from qorgan_rating import generation
from qorgan_rating.ledger import outcome_of
from qorgan_runtime import feeds, ratings, telemetry
from qorgan_runtime.consumer import ask_for_retry
from tests.support.table import Table
from tests.support.waiting import eventually


async def refuse(db, ending):
    await db.execute(f"ALTER TABLE rating.ledger ADD CONSTRAINT fault CHECK (match_id <> '{ending.match}')")


async def mend(db):
    await db.execute("ALTER TABLE rating.ledger DROP CONSTRAINT fault")


async def test_scenario_15_a_raced_ending_delivered_three_times_is_rated_once(start, tester, season):
    for name in ("match", "match", "rating", "rating"):
        await start(name)
    for first in range(0, 12, 2):
        table = await Table.start(tester, players=tuple(season.players[first : first + 2]), mode="rated")
        await table.play(0, "қала")
        await table.pass_turn(1)
        raced = await asyncio.gather(table.pass_turn(2), table.resign(0), return_exceptions=True)
        assert [answer.code for answer in raced if isinstance(answer, Problem)] == ["match_over"]
        for _ in range(3):
            await feeds.wake(tester.bus, ENDINGS)
    assert [rating.games for rating in (await season.settled()).values()] == [1] * 12
    assert (await feeds.head(tester.db, ENDINGS), await feeds.head(tester.db, RATING_CHANGES)) == (6, 12)
    await season.assert_equals_a_rebuild()


async def test_scenario_16_endings_missed_or_out_of_order_get_a_rebuilds_numbers(start, season):
    replica = await start("rating")
    await season.write(*season.endings(20))
    await season.settled()
    await replica.shut_down()

    missed = season.endings(60)
    season.random.shuffle(missed)
    await season.write(*missed)
    assert (await ratings.of_match(season.db, outcome_of(missed[0]))).status == "pending"
    await asyncio.gather(start("rating"), start("rating"))
    assert sum(rating.games for rating in (await season.settled()).values()) == 160
    await season.assert_equals_a_rebuild()
    await season.assert_histories_add_up()


async def test_scenario_17_a_match_that_changes_no_rating_says_why(start, season, guest):
    await start("players")
    await start("rating")
    client = await guest((await start("gateway")).url)
    endings = {
        "bot_match": season.ending(0, 1, mode="bot"),
        "friendly_match": season.ending(0, 1, mode="friendly"),
        "no_word_played": season.ending(0, 1, winner=None, words=0),
        "voided": season.ending(0, 1),
    }
    await season.write(*endings.values())
    await season.void(endings["voided"])
    assert await season.settled() == {}
    for reason, ending in endings.items():
        answer = await client.match_rating(ending.match)
        assert (answer.status, answer.reason, answer.players) == ("unrated", reason, None)
    await season.assert_equals_a_rebuild()


async def test_scenario_12_a_retried_ending_takes_its_proper_place(start, season):
    endings = season.endings(60)
    await refuse(season.db, endings[20])
    await start("rating")
    await season.write(*endings)
    assert sum(rating.games for rating in (await season.settled(set_aside=1)).values()) == 118
    assert (await ratings.of_match(season.db, outcome_of(endings[20]))).status == "pending"

    await mend(season.db)
    await ask_for_retry(season.db, ratings.CONSUMER, 21)
    assert sum(rating.games for rating in (await season.settled()).values()) == 120
    await season.assert_equals_a_rebuild()
    await season.assert_histories_add_up()


@pytest.mark.parametrize(("meanwhile", "games"), [("void", 18), ("rebuild", 20)])
async def test_a_retry_repeats_nothing_that_happened_while_it_was_set_aside(start, season, meanwhile, games):
    endings = season.endings(10)
    await refuse(season.db, endings[3])
    await start("rating")
    await season.write(*endings)
    await season.settled(set_aside=1)
    await mend(season.db)
    if meanwhile == "void":
        await season.void(endings[3])
        await ask_for_retry(season.db, ratings.CONSUMER, 4)
    else:
        await season.rebuild()
    assert sum(rating.games for rating in (await season.settled()).values()) == games
    await season.assert_equals_a_rebuild()


async def test_scenario_13_a_frozen_replica_that_wakes_up_rates_nothing_twice(start, season, monkeypatch):
    frozen, woken, thaw, save = asyncio.Event(), asyncio.Event(), asyncio.Event(), generation.save

    async def freeze_once(db, *arguments):
        monkeypatch.setattr(generation, "save", save)
        await db.execute("SET LOCAL idle_in_transaction_session_timeout = '100ms'")
        frozen.set()
        await thaw.wait()
        try:
            await save(db, *arguments)
        finally:
            woken.set()

    monkeypatch.setattr(generation, "save", freeze_once)
    await start("rating")
    await season.write(*season.endings(10))
    await frozen.wait()
    await start("rating")
    await season.settled()
    thaw.set()
    await woken.wait()
    await season.write(*season.endings(1))
    assert sum(rating.games for rating in (await season.settled()).values()) == 22
    assert await feeds.head(season.db, RATING_CHANGES) == 22
    await season.assert_equals_a_rebuild()


async def test_a_rebuild_repairs_damage_while_matches_keep_ending(start, season):
    await start("rating")
    await season.write(*season.endings(40))
    right = await season.settled()
    await season.db.execute("""
        ALTER TABLE rating.ledger DISABLE TRIGGER append_only;
        DELETE FROM rating.ledger WHERE position = 5;
        UPDATE rating.ledger SET after_0.value = 3000 WHERE position = 9;
        UPDATE rating.standings SET value = value + 1
    """)
    checked = await season.rebuild(check=True)
    assert (checked.matches, checked.matches_corrected, checked.players_corrected) == (40, 2, 12)
    assert await season.settled() != right
    await season.rebuild()
    assert await season.settled() == right

    async def keep_playing():
        for ending in season.endings(30):
            await season.write(ending)

    _, rebuilt = await asyncio.gather(keep_playing(), season.rebuild())
    assert (rebuilt.matches_corrected, rebuilt.players_corrected) == (0, 0)
    assert sum(rating.games for rating in (await season.settled()).values()) == 140
    await season.assert_histories_add_up()


async def test_a_rebuild_needs_no_rating_service(season):
    await season.write(*season.endings(5))
    assert (await season.rebuild()).matches == 5
    assert sum(rating.games for rating in (await season.settled()).values()) == 10


async def test_the_ledger_refuses_changes(season):
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await season.db.execute("UPDATE rating.ledger SET winner = 1")


async def test_a_rebuild_believes_the_log_and_names_what_it_cannot_read(start, season):
    await start("rating")
    changed, unreadable = await season.write(season.ending(0, 1), season.ending(2, 3))
    live = await season.settled()
    await season.db.execute(f"""
        SET LOCAL session_replication_role = replica;
        UPDATE match.log SET payload = replace(payload, '"winner":0', '"winner":1')
        WHERE match_id = '{changed.match}';
        UPDATE match.log SET payload = '?' WHERE match_id = '{unreadable.match}'
    """)
    assert (await season.rebuild()).damaged == [unreadable.match]
    rebuilt, players = await season.settled(), season.players
    assert [rebuilt[player] for player in players[:4]] == [live[players[n]] for n in (1, 0, 2, 3)]
    await season.assert_histories_add_up()


async def test_a_moves_trace_goes_on_to_its_rating(start, season, monkeypatch):
    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(telemetry, "exports_traces", lambda: True)
    monkeypatch.setattr(telemetry, "tracer", provider.get_tracer("test"))
    await start("rating")
    await season.write(season.ending(2, 3), replace(season.ending(0, 1), trace=f"00-{7:032x}-{9:016x}-01"))
    [span] = await eventually(exporter.get_finished_spans)
    assert (span.name, span.context.trace_id, span.parent.span_id) == ("rate match", 7, 9)
