import pytest
from websockets import ConnectionClosed

from qorgan_client import Socket
from qorgan_client.board import best_cells
from qorgan_contracts.commands import Pass, Play, Resign
from qorgan_contracts.events import Entry
from qorgan_contracts.frames import CLOSE_UNAUTHORIZED, Ping, Pong, Refused
from tests.support.play import start_friendly, take_turn
from tests.support.table import new_id


@pytest.fixture
async def game(stack, guest):
    return await start_friendly(await guest(stack.url), await guest(stack.url))


async def test_both_players_get_the_event_which_acknowledges_the_move(game, words):
    match, seats = game
    async with seats[0].socket() as mover, seats[1].socket() as opponent:
        await mover.watch(match.id, 1)
        await opponent.watch(match.id, 1)
        play = Play(new_id(), match.id, 0, best_cells(match, words))
        await mover.send(play)
        seen = await mover.next(Entry)
        assert (seen.id, seen.seq, seen.event.cells) == (play.id, 2, play.cells)
        assert await opponent.next(Entry) == seen

        await mover.send(play)
        assert await mover.next(Entry) == seen

        await opponent.send(Resign(new_id(), match.id))
        await mover.next(Entry)
        assert (await mover.next(Entry)).hash == (await seats[0].match(match.id)).hash


async def test_a_socket_resumes_from_a_seq(game, words):
    match, seats = game
    for seat in (0, 1):
        match = await take_turn(match, seats[seat], words)
    async with seats[1].socket() as socket:
        await socket.watch(match.id, after=1)
        await take_turn(match, seats[0], words)
        assert [(await socket.next(Entry)).seq for _ in range(3)] == [2, 3, 4]


async def test_a_command_with_no_watch_is_answered_directly(game):
    match, seats = game
    async with seats[0].socket() as socket:
        first, second = Pass(new_id(), match.id, 0), Pass(new_id(), match.id, 1)
        await socket.send(first)
        assert (await socket.next(Entry)).id == first.id
        await socket.send(second)
        assert await socket.next(Refused) == Refused(second.id, "not_your_turn")


async def test_watching_what_does_not_exist_is_refused(game):
    match, seats = game
    async with seats[0].socket() as socket:
        for wanted, after in ((new_id(), 0), (match.id, 5)):
            await socket.watch(wanted, after)
            refused = await socket.next(Refused)
            assert (refused.code, refused.match) == ("not_found", wanted)


@pytest.mark.parametrize(
    "frame",
    ["{", "[]", '{"type": "dance"}', "[" * 2000, b"\x00", ['{"type":', '"play"}']],
    ids=lambda frame: repr(frame)[:20],
)
async def test_a_bad_frame_is_refused_and_the_socket_goes_on(game, frame):
    async with game[1][0].socket() as socket:
        await socket.connection.send(frame)
        assert (await socket.next(Refused)).code == "invalid_request"
        await socket.send(Ping())
        assert await socket.next(Pong)


async def test_a_bad_token_closes_the_socket(stack):
    socket = await Socket.connect(stack.url, "guess")
    assert (await socket.next(Refused)).code == "unauthorized"
    with pytest.raises(ConnectionClosed):
        await socket.receive()
    assert socket.connection.close_code == CLOSE_UNAUTHORIZED


async def test_a_frame_past_the_limit_closes_the_socket(game):
    async with game[1][0].socket() as socket:
        await socket.connection.send(" " * 5000)
        with pytest.raises(ConnectionClosed):
            await socket.next(Pong)
