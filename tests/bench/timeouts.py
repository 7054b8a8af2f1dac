"""10,000 turns that expire together."""

import asyncio
import sys
from datetime import UTC, datetime
from uuid import uuid4

import uvloop

from qorgan_contracts.commands import Start
from qorgan_contracts.events import MatchSetup, MatchStarted, TurnTimedOut
from qorgan_contracts.matches import TIMED_ENTRIES
from qorgan_runtime.courier import Courier
from qorgan_runtime.lifecycle import running
from qorgan_runtime.move_log import decode_entry
from qorgan_runtime.settings import from_variables
from tests.bench.arena import installation, report
from tests.support.table import LETTERS
from tests.support.waiting import eventually

MATCHES = 10_000


async def one_run():
    """Matches are started over the bus, since nothing public starts so many in the same second."""
    deadlines, heard = {}, {}

    async def hear(message):
        now = datetime.now(UTC)
        for entry in map(decode_entry, message.data.splitlines()):
            if isinstance(entry.event, MatchStarted):
                deadlines[entry.match] = entry.event.deadline
            elif isinstance(entry.event, TurnTimedOut):
                heard.setdefault(entry.match, now)

    async with (
        installation() as (stack, _),
        running("bench", from_variables(stack.variables), lambda _: asyncio.sleep(0), ()) as service,
    ):
        await service.bus.subscribe(TIMED_ENTRIES, hear)
        courier = Courier(service)
        await courier.start()
        for _ in range(MATCHES):
            match, setup = (
                str(uuid4()),
                MatchSetup("friendly", (str(uuid4()), str(uuid4())), LETTERS, 8, 0, 1),
            )
            courier.submit(Start(match, match, setup), "", (), lambda *_: None)
        await eventually(lambda: len(heard) == MATCHES, 60)
    return {
        "deadlines_spread_s": (max(deadlines.values()) - min(deadlines.values())).total_seconds(),
        "latest_after_deadline_s": max((heard[match] - deadlines[match]).total_seconds() for match in heard),
    }


if __name__ == "__main__":
    report(f"{MATCHES} timeouts, grace included", *(uvloop.run(one_run()) for _ in range(int(sys.argv[1]))))
