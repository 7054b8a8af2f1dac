import asyncio
from contextlib import suppress

import asyncpg
import pytest

from qorgan_audit import store as audit_store
from qorgan_contracts.commands import Order, Pass, Play, Void
from qorgan_contracts.lexicon import LEXICON_CHANGES, LexiconChange
from qorgan_contracts.matches import ENDINGS
from qorgan_contracts.problems import Problem
from qorgan_match import side_records
from qorgan_match.batch import Batch
from qorgan_match.cache import Cache
from qorgan_match.stream import Job
from qorgan_runtime import feeds, move_log
from qorgan_runtime.chain import GENESIS, Signer, is_signed_by, link
from qorgan_runtime.lexicon import lexicon_at
from tests.support.table import Table, new_id
from tests.support.waiting import eventually


@pytest.fixture
async def table(start, tester):
    await start("match")
    await start("match")
    return await Table.start(tester)


async def refusal_of(sending):
    with pytest.raises(Problem) as refused:
        await sending
    return refused.value.code


@pytest.mark.parametrize(
    "change", ["UPDATE match.log SET seq = 9", "DELETE FROM match.log", "TRUNCATE match.log"]
)
async def test_the_database_refuses_to_change_the_log(tester, change):
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await tester.db.execute(change)


async def test_rows_are_chained_and_the_ending_is_signed_and_numbered(table, tester, settings):
    await table.play(0, "қала")
    await table.resign(0)

    rows, last = await move_log.tails(tester.db, {table.id: 0}), GENESIS
    for row in rows:
        last = link(last, row.payload)
        assert row.hash == last
    assert is_signed_by(Signer(settings.signing_key).public_key, last, rows[-1].signature)
    assert not is_signed_by(Signer("00" * 32).public_key, last, rows[-1].signature)
    [ending] = await feeds.read(tester.db, ENDINGS, 0)
    assert (ending.position, ending.item.hash, ending.item.result.winner) == (1, last.hex(), 1)
    assert await move_log.open_matches(tester.db, table.players) == []


async def test_scenario_2_a_resent_word_gets_its_first_answer_from_either_replica(table):
    command = new_id()
    first = await table.play(0, "қала", command)
    await table.play(1, "сөз")
    assert [await table.play(0, "қала", command) for _ in range(8)] == [first] * 8
    assert (await table.state()).words == ["қала", "сөз"]


async def test_one_players_command_id_is_not_the_others(table):
    command = new_id()
    assert [await table.play(0, "қала", command), await table.play(1, "сөз", command)] == [2, 3]


async def test_scenario_3_a_second_tab_is_told_that_its_turn_is_over(table):
    await table.play(0, "қала")
    before = await table.state()
    assert await refusal_of(table.play(0, "сөз")) == "stale_turn"
    assert await table.state() == before


async def test_racing_commands_on_two_replicas_end_each_match_once(start, tester):
    await start("match")
    await start("match")
    tables = [await Table.start(tester) for _ in range(20)]

    async def quietly(sending):
        with suppress(Problem):
            await sending

    async def late(sending):
        await asyncio.sleep(0)
        await quietly(sending)

    await asyncio.gather(
        *(job for t in tables for job in (quietly(t.play(0, "қала")), late(t.resign(0)), late(t.resign(1))))
    )
    for table in tables:
        assert [kind for kind in await table.kinds() if kind != "word_played"] == [
            "match_started",
            "player_resigned",
            "match_finished",
        ]
    assert [ending.position for ending in await feeds.read(tester.db, ENDINGS, 0)] == list(range(1, 21))


async def test_a_refused_word_is_recorded_up_to_a_cap_and_costs_no_turn(table, tester):
    for _ in range(side_records.MOST_ATTEMPTS_A_TURN + 3):
        assert await refusal_of(table.play(0, "ңғә")) == "unknown_word"
    attempts = await audit_store.attempts(tester.db, table.id)
    assert len(attempts) == side_records.MOST_ATTEMPTS_A_TURN
    assert (attempts[0].word, attempts[0].cells, attempts[0].lexicon) == ("ңғә", (23, 24, 22), 1)
    assert await table.play(0, "қала") == 2


async def test_a_damaged_match_does_not_fail_its_batch(table, tester):
    broken = new_id()
    await tester.db.execute("INSERT INTO match.log VALUES ($1, 1, 'not json', '')", broken)
    outcomes = await asyncio.gather(
        refusal_of(table.courier.send(Play(new_id(), broken, 0, (0, 1, 2)), table.players[0])),
        table.play(0, "қала"),
    )
    assert outcomes == ["match_damaged", 2]


async def test_a_row_that_postgres_refuses_does_not_fail_its_batch(start, tester):
    await start("match")
    good, bad = await Table.start(tester), await Table.start(tester)
    await tester.db.execute(f"ALTER TABLE match.log ADD CHECK (match_id <> '{bad.id}') NOT VALID")
    bad.courier = good.courier
    assert await asyncio.gather(refusal_of(bad.play(0, "қала")), good.play(0, "қала")) == ["match_damaged", 2]


async def test_scenario_26_a_match_is_unchanged_by_the_removal_of_its_word(start, tester):
    await start("match")
    table = await Table.start(tester)
    await table.play(0, "қала")
    before = await table.state()
    async with tester.db.acquire() as db, db.transaction():
        version = await feeds.append(db, LEXICON_CHANGES, [LexiconChange("operator", "a test")])
        await db.execute("INSERT INTO lexicon.standings VALUES ($1, 'қала', 0)", version)

    async def is_refused():
        try:
            await (await Table.start(tester)).play(0, "қала")
        except Problem as problem:
            return problem.code == "unknown_word"

    await eventually(is_refused)
    assert await table.state() == before
    assert "қала" in (await lexicon_at(tester.db, (await table.entries())[1].event.lexicon)).words()
    assert await table.play(1, "сөз") == 3


async def test_a_crowd_of_strangers_is_refused_in_one_batch_and_holds_up_no_player(table, tester, settings):
    def job(by):
        return Job(Order(Play(new_id(), table.id, 0, (0, 1, 2, 3)), by), tester.clock.now(), "reply", False)

    players_move = job(table.players[0])
    batch = Batch(tester.db, Cache(), await lexicon_at(tester.db, 1), Signer(settings.signing_key))
    await batch.settle([*(job(new_id()) for _ in range(100)), players_move])
    assert batch.again == [players_move]


async def test_a_lost_race_is_decided_again_and_the_rest_of_its_batch_is_written(start, tester, settings):
    await start("match")
    lost, won = await Table.start(tester), await Table.start(tester)
    cache = Cache()
    await cache.refresh(tester.db, [lost.id, won.id])
    await lost.resign(1)

    jobs = [
        Job(Order(Pass(new_id(), table.id, 0), table.players[0]), tester.clock.now(), "reply", False)
        for table in (lost, won)
    ]
    batch = Batch(tester.db, cache, await lexicon_at(tester.db, 1), Signer(settings.signing_key))
    await batch.settle(jobs)

    assert batch.again == jobs[:1]
    assert await lost.kinds() == ["match_started", "player_resigned", "match_finished"]
    assert await won.kinds() == ["match_started", "turn_passed"]


async def test_tabs_and_line_breaks_in_a_void_are_stored_as_text(table, tester):
    reason = "бір\tекі\nүш\\n\r\u2028"
    await table.courier.send(Void(new_id(), table.id, "operator", reason))
    assert (await table.entries())[-1].event.reason == reason
