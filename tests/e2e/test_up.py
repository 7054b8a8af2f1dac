import stat

import psutil

from qorgan_client.board import best_cells
from tests.support.play import play_to_the_end, start_friendly, take_turn
from tests.support.stack import Stack
from tests.support.table import new_id
from tests.support.waiting import eventually


async def test_a_match_outlives_the_death_of_any_process_and_of_all(tmp_path, guest, words):
    with Stack(tmp_path / ("deep-" * 30)) as stack:
        match, seats = await start_friendly(await guest(stack.url), await guest(stack.url))

        # Scenario 1: the match service dies just after it acknowledges a word, and `up` replaces it.
        match = await take_turn(match, seats[0], words)
        [killed] = stack.processes("match")
        killed.kill()
        assert (await seats[1].match(match.id)).to_move == 1
        await eventually(lambda: stack.processes("match") not in ([], [killed]))
        await eventually(lambda: stack.is_healthy())

        cells, command = best_cells(match, words), new_id()
        acknowledged = await seats[1].play(match, cells, command)
        stack.kill_everything()
        stack.start()

        assert (await seats[1].match(match.id)).words == acknowledged.words
        assert (await seats[1].play(match, cells, command)).seq == acknowledged.seq
        assert (await play_to_the_end(acknowledged, seats, words)).result

        for secret in ("signing.key", "run.json", "nats.conf"):
            assert stat.S_IMODE((stack.data_dir / secret).stat().st_mode) == 0o600
        assert "Another `qorgan up`" in stack.cli("up", "--port", "0", status=1).stderr
        children = psutil.Process(stack.process.pid).children()

    assert stack.process.returncode == 0
    assert not any(child.is_running() for child in children)
    assert "QORGAN_DATA_DIR" in stack.cli("status", status=1).stderr
    assert seats[0].token not in stack.log.read_text()
