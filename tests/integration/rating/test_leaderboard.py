import pytest

from qorgan_client import Client
from qorgan_contracts.players import CreateTestAccount, DeleteAccount, SetBan
from qorgan_contracts.problems import Problem


@pytest.fixture
async def client(start, season):
    """Signed in as the season's first player."""
    await start("players")
    await start("rating")
    sessions = [await season.service.bus.ask(CreateTestAccount(f"Ойыншы {n}")) for n in range(6)]
    season.players = [session.player.id for session in sessions]
    season.now = season.service.clock.now()
    async with Client((await start("gateway")).url, sessions[0].token) as signed_in:
        yield signed_in


async def test_a_young_board_lists_everyone_until_established_ratings_go_ahead(client, season):
    await season.write(season.ending(1, 0), season.ending(2, 3))
    await season.settled()
    board = await client.leaderboard()
    assert [(place.rank, round(place.rating.value)) for place in board.players] == [
        *[(1, 1741)] * 2,
        *[(3, 1259)] * 2,
    ]
    assert (board.total, board.me.rank, board.me.name, board.me.rating.provisional) == (
        4,
        3,
        "Ойыншы 0",
        True,
    )

    await season.write(*(season.ending(4, 5, winner=None) for _ in range(60)))
    await season.settled()
    pages = [await client.leaderboard(offset, limit=2) for offset in (0, 2, 4, 6)]
    assert [[place.established for place in page.players] for page in pages] == [
        [True, True],
        [False, False],
        [False, False],
        [],
    ]
    assert {page.me.rank for page in pages} == {5}
    client.token = ""
    assert (await client.leaderboard()).me is None


async def test_banned_deleted_and_unrated_players_leave_the_board(client, season):
    *_, voided = await season.write(season.ending(1, 0), season.ending(2, 3), season.ending(4, 5))
    await season.settled()
    assert (await client.leaderboard()).total == 6
    bus, players = season.service.bus, season.players
    await bus.ask(SetBan(players[1], True, "test", "test"))
    await bus.ask(DeleteAccount(players[2]))
    await season.void(voided)
    await season.settled()
    board = await client.leaderboard()
    assert ({place.id for place in board.players}, board.me.rank) == ({players[0], players[3]}, 1)
    await bus.ask(SetBan(players[1], False, "test", "test"))
    assert (await client.leaderboard()).players[0].id == players[1]


async def test_bad_requests_get_clear_errors(client, season):
    history = f"/players/{season.players[0]}/ratings"
    for path, query, status in [
        ("/leaderboard", {"limit": 101}, 400),
        ("/leaderboard", {"offset": -1}, 400),
        (history, {"cursor": "soon"}, 400),
        (history, {"cursor": f"{'9' * 19}-0"}, 400),
        (f"/players/{season.new_id()}", {}, 404),
        (f"/players/{season.new_id()}/ratings", {}, 404),
        (f"/matches/{season.new_id()}/rating", {}, 404),
    ]:
        with pytest.raises(Problem) as refused:
            await client.send("GET", path, **query)
        assert refused.value.status == status, (path, query)
