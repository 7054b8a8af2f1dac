import os
import subprocess
import sys
from datetime import timedelta

import psutil
import pytest

from qorgan_bot import searcher, turns
from qorgan_bot.mind import Mind
from qorgan_contracts.events import WordPlayed
from qorgan_contracts.health import ReportHealth
from qorgan_contracts.players import BOTS
from qorgan_lexicon.shipped import shipped_lexicon
from tests.support.stack import QORGAN
from tests.support.table import LETTERS, Table, new_id
from tests.support.waiting import eventually
from tests.tournament.referee import after, opening


async def against(tester, level, bot_seat, turn_seconds=90):
    players = (new_id(), BOTS[level]) if bot_seat else (BOTS[level], new_id())
    return await Table.start(tester, players=players, mode="bot", turn_seconds=turn_seconds, bot=level)


async def words_by_turn(table, turn):
    async def reached():
        return (await table.state()).turn >= turn

    await eventually(reached)
    return [entry.event.word for entry in await table.entries() if isinstance(entry.event, WordPlayed)]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_scenario_9_a_bot_killed_on_its_turn_is_replaced_and_one_word_is_played(
    start, tester, settings, tmp_path, monkeypatch
):
    await start("match")
    variables = {
        "QORGAN_DATABASE_URL": settings.database_url,
        "QORGAN_NATS_URL": settings.nats_url,
        "QORGAN_DATA_DIR": str(tmp_path),
    }
    with psutil.Popen([QORGAN, "serve", "bot"], env=os.environ | variables) as doomed:
        try:

            async def is_up():
                return any(one.service == "bot" for one in await tester.bus.ask_all(ReportHealth(), 0.1))

            await eventually(is_up)
            [worker] = await eventually(doomed.children)
            table = await against(tester, "hard", bot_seat=1)
            doomed.suspend()
            await table.play(0, "қала")
        finally:
            doomed.kill()
    assert (await table.state()).turn == 1

    monkeypatch.setattr(turns, "STRANDED_AFTER", timedelta(0))
    replicas = [await start("bot"), await start("bot")]
    await words_by_turn(table, 2)
    for replica in replicas:
        await replica.shut_down()
    assert await table.kinds() == ["match_started", "word_played", "word_played"]
    await eventually(lambda: has_ended(worker))


async def test_hard_moves_in_time_while_its_worker_does_not_answer(start, tester, monkeypatch):
    monkeypatch.setattr(searcher, "WORKER", ("sleep", "600"))
    await start("match")
    await start("bot")

    assert len(await words_by_turn(await against(tester, "hard", bot_seat=0, turn_seconds=3), 1)) == 1


async def test_scenario_29_a_word_that_an_operator_bars_is_not_played_again(
    start, tester, edit_word, monkeypatch
):
    learnt, learn = [], Mind.learn

    async def note(mind, lexicon):
        await learn(mind, lexicon)
        learnt.append(lexicon.version)

    monkeypatch.setattr(Mind, "learn", note)
    await start("match")
    await start("bot")
    [favourite] = await words_by_turn(await against(tester, "medium", bot_seat=0), 1)
    assert await words_by_turn(await against(tester, "medium", bot_seat=0), 1) == [favourite]

    await edit_word(favourite, barred=True)
    await eventually(lambda: len(learnt) == 2)
    assert await words_by_turn(await against(tester, "medium", bot_seat=0), 1) != [favourite]


async def test_a_killed_worker_is_replaced_and_no_move_is_lost(tester, monkeypatch):
    monkeypatch.setattr(searcher, "_RESTART_SECONDS", 0)
    mind, lexicon, state = Mind(), shipped_lexicon(), opening(LETTERS)
    await mind.learn(lexicon)
    tester.spawn(mind.searcher.run())
    position = mind.levels.everything.position(state)
    searched = await mind.searcher.choose(position)
    [worker] = [child for child in psutil.Process().children() if "qorgan_bot.worker" in child.cmdline()]
    assert worker.nice() >= 10

    worker.kill()
    assert after(state, await mind.choose("hard", state, patience=60), lexicon).turn == 1
    assert await mind.searcher.choose(position) == searched


@pytest.mark.parametrize("module", ["qorgan_bot.service", "qorgan_rules.boards"])
def test_only_the_worker_loads_numba(module):
    subprocess.run(
        [sys.executable, "-c", f"import sys, {module}; sys.exit('numba' in sys.modules)"], check=True
    )
