import asyncio
import json

import pytest

from qorgan_contracts.players import AddOperator
from tests.support.refusals import refusal_of
from tests.support.stack import QORGAN
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_drain_refuses_every_new_match_while_running_ones_finish(hall):
    operator = await hall.client(await hall.bus.ask(AddOperator("night-shift")))
    a, b = await hall.members(2)
    rated, _ = await asyncio.gather(a.rated_match(0.02), b.rated_match(0.02))
    await b.accept((await a.invite(None)).code)
    link = await a.invite()
    assert await refusal_of(a.set_drain(True)) == (403, "forbidden")

    drain = await operator.set_drain(True, "upgrade")
    assert (drain.draining, drain.operator, drain.timed_matches, drain.untimed_matches) == (
        True,
        "night-shift",
        1,
        1,
    )
    assert (await a.join_queue()).match == rated.id
    await a.resign(rated)
    await a.rematch(rated.id)
    for new in (a.join_queue(), a.bot_match("easy"), b.accept(link.code), b.rematch(rated.id)):
        assert await refusal_of(new) == (503, "draining")
    assert (await operator.drain()).timed_matches == 0

    await operator.set_drain(False)
    assert await b.accept(link.code)
    actions = "SELECT action, reason FROM runtime.operator_actions WHERE operator = 'night-shift' ORDER BY id"
    assert [tuple(row) for row in await hall.db.fetch(actions)] == [
        ("drain_on", "upgrade"),
        ("drain_off", ""),
    ]


async def test_the_drain_command_waits_for_timed_matches(hall, settings, tmp_path):
    environment = {
        "QORGAN_DATA_DIR": str(tmp_path),
        "QORGAN_DATABASE_URL": settings.database_url,
        "QORGAN_NATS_URL": settings.nats_url,
    }

    async def drain(*words):
        command = await asyncio.create_subprocess_exec(
            QORGAN, "drain", *words, env=environment, stdout=asyncio.subprocess.PIPE
        )
        output, _ = await command.communicate()
        assert command.returncode == 0
        return output.decode()

    [player] = await hall.guests(1)
    match = await player.bot_match("easy")
    waiting = asyncio.create_task(drain("on", "--wait", "--reason", "upgrade", "--operator", "day-shift"))
    await eventually(lambda: hall.count("matchmaking.drain WHERE draining"))
    assert json.loads(await drain("status", "--json"))["timed_matches"] == 1
    assert not waiting.done()
    await player.resign(match)
    assert "day-shift: upgrade" in await waiting
    assert "Not draining" in await drain("off")
