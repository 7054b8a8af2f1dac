from qorgan_contracts.commands import Pass
from qorgan_contracts.events import Entry
from qorgan_contracts.frames import Ping, Pong
from qorgan_match.outbox import Outbox
from tests.support.table import Table, new_id


async def test_an_entry_that_is_read_from_the_log_before_it_is_heard_comes_once(
    start, tester, guest, monkeypatch
):
    await start("players")
    await start("match")
    player = await guest((await start("gateway")).url)
    table = await Table.start(tester, players=(player.player.id, new_id()))
    held, send = [], Outbox.send

    async def hold(outbox, _bus):
        held.append(outbox)

    async with player.socket() as socket:
        await socket.watch(table.id)
        await socket.next(Entry)
        monkeypatch.setattr(Outbox, "send", hold)
        await socket.send(Pass(new_id(), table.id, 0))
        assert (await socket.next(Entry)).seq == 2

        monkeypatch.undo()
        await send(held[0], tester.bus)
        await tester.bus.flush()
        await table.pass_turn(1)
        assert [(await socket.next(Entry)).seq for _ in range(2)] == [3, 4]
        await socket.send(Ping())
        assert isinstance(await socket.receive(), Pong)
