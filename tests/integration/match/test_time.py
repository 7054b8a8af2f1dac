import asyncio
from contextlib import suppress
from datetime import timedelta

import pytest

from qorgan_contracts.problems import Problem
from qorgan_rules.clock import GRACE
from tests.support.table import Table, keep_beating
from tests.support.waiting import eventually


async def beaten_past(tester, moment):
    await eventually(lambda: tester.db.fetchval("SELECT last_ok > $1 FROM match.pulse", moment))


@pytest.fixture
async def clocks(start, tester):
    """A match service whose path is known to be open."""
    replica = await start("match")
    keep_beating(tester)
    await beaten_past(tester, tester.clock.now())
    return replica


async def test_scenario_4_of_a_word_and_its_timeout_exactly_one_is_logged(clocks, start, tester):
    await start("match")
    # One replica received the words in time; the other knows that the time has since run out.
    tables = [await Table.start(tester, turn_seconds=1) for _ in range(12)]
    deadline = (await tables[-1].state()).deadline
    in_time = deadline - timedelta(seconds=1)
    await beaten_past(tester, deadline + GRACE)
    clocks.clock.now = lambda: in_time

    async def race(table):
        accepted = False
        with suppress(Problem):
            _, accepted = await asyncio.gather(table.time_out(0), table.play(0, "қала"))

        async def decided():
            await table.time_out(0)
            return (await table.state()).turn

        await eventually(decided)
        kinds = [kind for kind in await table.kinds() if kind != "clock_extended"]
        assert kinds == ["match_started", "word_played" if accepted else "turn_timed_out"]

    await asyncio.gather(*map(race, tables))


async def test_scenario_5_a_timeout_that_is_early_repeated_or_stale_changes_nothing(clocks, tester):
    early = await Table.start(tester, turn_seconds=90)
    await early.time_out(0)
    await early.play(0, "қала")
    assert await early.kinds() == ["match_started", "word_played"]

    table = await Table.start(tester, turn_seconds=1)
    await beaten_past(tester, (await table.state()).deadline + GRACE)
    for _ in range(3):
        await table.time_out(0)
    await table.resign(0)
    assert await table.kinds() == ["match_started", "turn_timed_out", "player_resigned", "match_finished"]


async def test_a_late_word_is_refused(clocks, tester):
    table = await Table.start(tester, turn_seconds=1)
    await beaten_past(tester, (await table.state()).deadline + GRACE)
    with pytest.raises(Problem, match="run out"):
        await table.play(0, "қала")


async def test_scenario_6_a_restarted_timer_times_a_turn_out_once_and_not_early(clocks, start, tester):
    timer = await start("timer")
    table = await Table.start(tester, turn_seconds=1)
    await timer.shut_down()
    await start("timer")
    await start("timer")

    async def finished():
        return (await table.state()).result

    assert (await eventually(finished)).reason == "passes"
    started, first, second, _ = await table.entries()
    assert first.at > started.event.deadline + GRACE
    assert second.at > first.event.deadline + GRACE


async def test_a_word_after_an_outage_is_accepted_because_the_clock_is_extended_first(start, tester):
    await start("match")
    table = await Table.start(tester, turn_seconds=1)
    deadline = (await table.state()).deadline
    await eventually(lambda: tester.clock.now() > deadline + timedelta(seconds=1.5))
    await table.time_out(0)
    playing = asyncio.create_task(table.play(0, "қала"))
    keep_beating(tester)
    await playing
    assert await table.kinds() == ["match_started", "clock_extended", "word_played"]


async def test_appends_that_fail_while_beats_could_pass_count_as_an_outage(clocks, tester):
    table = await Table.start(tester, turn_seconds=1)
    deadline = (await table.state()).deadline
    await tester.db.execute("""
        CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
        CREATE TRIGGER no_space BEFORE INSERT ON match.log EXECUTE FUNCTION no_space()""")
    playing = asyncio.create_task(table.play(0, "қала"))
    await eventually(lambda: tester.clock.now() > deadline + 2 * GRACE)
    await tester.db.execute("DROP TRIGGER no_space ON match.log")
    await playing
    assert await table.kinds() == ["match_started", "clock_extended", "word_played"]
