import asyncio
import socket
from contextlib import suppress

from prometheus_client import REGISTRY
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from qorgan_client.socket import Socket
from qorgan_contracts.events import Entry
from qorgan_contracts.frames import Hello
from qorgan_contracts.matchmaking import InviteChanged
from qorgan_gateway import limits
from tests.support.table import Table

KERNEL_BYTES = 512 * 1024


def slow_readers():
    return REGISTRY.get_sample_value("qorgan_gateway_slow_readers_total")


async def test_scenario_14_a_socket_that_never_reads_is_closed_alone_and_can_resume(start, tester, guest):
    *_, gateway = [await start(name) for name in ("players", "match", "gateway")]
    deaf_player, opponent = await guest(gateway.url), await guest(gateway.url)
    table = await Table.start(tester, players=(deaf_player.player.id, opponent.player.id))
    deaf = Socket(await connect(f"ws{gateway.url.removeprefix('http')}/api/v1/ws", compression=None))
    deaf.connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    await deaf.send(Hello(deaf_player.token))
    await deaf.watch(table.id)
    seen = (await deaf.next(Entry)).seq
    deaf.connection.transport.pause_reading()

    async with opponent.socket() as attentive:
        await attentive.watch(table.id, 1)
        before, sent, notice = slow_readers(), 0, InviteChanged("x" * 1000, "cancelled")
        while slow_readers() == before:
            await tester.bus.notify([(deaf_player.player.id, notice)] * 16)
            await gateway.bus.flush()
            await asyncio.sleep(0.005)
            sent += 16_000
            assert sent < 4 * (limits.UNREAD_BYTES_A_SOCKET + KERNEL_BYTES), "the queue has no bound"
        assert sent > limits.UNREAD_BYTES_A_SOCKET * 0.9
        await table.play(0, "қала")
        await table.pass_turn(1)
        assert [(await attentive.next(Entry)).seq for _ in range(2)] == [2, 3]
    assert slow_readers() == before + 1

    deaf.connection.transport.resume_reading()
    with suppress(ConnectionClosed):
        seen = (await deaf.next(Entry)).seq
    assert seen == 1
    async with deaf_player.socket() as resumed:
        await resumed.watch(table.id, seen)
        assert [(await resumed.next(Entry)).seq for _ in range(2)] == [2, 3]
