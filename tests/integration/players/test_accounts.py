from qorgan_contracts.frames import CLOSE_BANNED, Ping, Pong
from qorgan_contracts.players import BOTS, AddOperator, CreateTestAccount, RemoveOperator, SetBan
from qorgan_players import accounts, cleanup, names
from qorgan_runtime import directory
from qorgan_runtime.consumer import lags
from tests.support.refusals import close_code, refusal_of
from tests.support.table import Table, new_id
from tests.support.telegram import launch_data
from tests.support.waiting import eventually


async def test_only_named_operators_get_in(players, client):
    player = await client(7)
    assert await refusal_of((await client()).operator()) == (401, "unauthorized")
    assert await refusal_of(player.operator()) == (403, "forbidden")

    replaced = await client(token=await players.bus.ask(AddOperator("desk", 7)))
    operator = await client(token=await players.bus.ask(AddOperator("desk")))
    assert (await operator.operator()).name == (await player.operator()).name == "desk"
    assert await refusal_of(replaced.operator()) == (401, "unauthorized")
    assert await refusal_of(players.bus.ask(AddOperator("other", 7))) == (409, "telegram_id_taken")

    await operator.ban(player.player.id, "stolen phone")
    assert await refusal_of(player.operator()) == (403, "banned")
    await players.bus.ask(RemoveOperator("desk"))
    assert await refusal_of(operator.operator()) == (401, "unauthorized")


async def test_a_ban_reaches_open_sockets_and_is_recorded_once(players, client):
    player, operator = await client(7), await client(token=await players.bus.ask(AddOperator("desk")))
    async with player.socket() as socket:
        await socket.send(Ping())
        await socket.next(Pong)
        await operator.ban(player.player.id, "farming")
        assert await close_code(socket) == CLOSE_BANNED
    await operator.ban(player.player.id, "a retry")
    assert await refusal_of(player.me()) == (403, "banned")
    assert [one.id for one in await operator.find_players(banned=True)] == [player.player.id]

    detail = await operator.unban(player.player.id, "appeal")
    assert [(one.banned, one.reason) for one in detail.bans] == [(False, "appeal"), (True, "farming")]
    assert (await player.me()).id == detail.id
    query = "SELECT operator, action FROM runtime.operator_actions WHERE target = $1 ORDER BY id"
    assert list(map(tuple, await players.db.fetch(query, detail.id))) == [("desk", "ban"), ("desk", "unban")]
    assert await refusal_of(operator.ban(BOTS["easy"], "x")) == (422, "bot_account")
    assert await refusal_of(operator.ban(new_id(), "x")) == (404, "not_found")
    assert await refusal_of(operator.ban(detail.id, " ")) == (400, "invalid_request")


async def test_deleting_takes_the_name_and_returning_finds_the_same_account_and_ban(players, start, client):
    await start("match")
    player, opponent = await client(7, "Әлия"), await client(8)
    account = player.player.id
    table = await Table.start(players, players=(account, opponent.player.id))
    await players.bus.ask(SetBan(account, True, "desk", "abuse"))

    await player.delete_me()
    match = await opponent.match(table.id)
    assert (match.players[0].name, match.result.winner) == (names.DELETED, 1)
    assert await directory.search(players.db, "Әлия") == []
    assert await refusal_of(player.me()) == (401, "unauthorized")
    assert await refusal_of(player.sign_in_with_telegram(launch_data(7))) == (403, "banned")

    await players.bus.ask(SetBan(account, False, "desk", "appeal"))
    returned = await player.sign_in_with_telegram(launch_data(7, "Жаңа"))
    assert (returned.id, returned.name) == (account, "Жаңа")
    assert not (await directory.account(players.db, account)).deleted


async def test_blocks_are_one_way_listed_and_bounded(players, client, monkeypatch):
    monkeypatch.setattr(accounts, "BLOCKS_A_PLAYER", 1)
    player, pest = await client(7), (await client(8)).player
    for _ in range(2):
        await player.block(pest.id)
    assert await player.blocks() == [pest]
    assert await directory.blocks(players.db, player.player.id, pest.id)
    assert not await directory.blocks(players.db, pest.id, player.player.id)
    assert await refusal_of(player.block(BOTS["easy"])) == (409, "too_many_blocks")
    assert await refusal_of(player.block(player.player.id)) == (422, "own_account")
    assert await refusal_of(player.block(new_id())) == (404, "not_found")
    await player.unblock(pest.id)
    assert await player.blocks() == []


async def test_players_are_found_by_name_in_any_case_and_simulated_ones_stay_marked(players, client):
    exact, longer = await client(7, "Әлия"), await client(8, "ӘЛИЯ 100%")
    simulated = await client(token=(await players.bus.ask(CreateTestAccount("x", simulated=True))).token)
    assert (await simulated.change_me(name="Әлия")).name == "[демо] Әлия"
    assert await exact.search_players("әлия") == [exact.player, longer.player]
    assert await exact.search_players("%%") == []
    assert await refusal_of(exact.search_players("  ")) == (400, "invalid_request")

    operator = await client(token=await players.bus.ask(AddOperator("desk")))
    assert [one.kind for one in await operator.find_players("әлия")] == ["telegram", "simulated", "telegram"]
    assert [one.kind for one in await operator.find_players("әлия", limit=1, offset=1)] == ["simulated"]
    for text in ("8", f"http://game.example/player/{longer.player.id}", "100%"):
        assert [one.id for one in await operator.find_players(text)] == [longer.player.id]


async def test_a_search_pages_in_order_from_the_newest_accounts_into_the_older(tester):
    names = [f"Ойыншы {number}" for number in range(2500)]
    await tester.db.execute(
        """INSERT INTO players.accounts (kind, name, created_at)
        SELECT 'test', name, now() - age * interval '1 s'
        FROM unnest($1::text[]) WITH ORDINALITY AS _ (name, age)""",
        [*names, "99"],
    )
    for text in ("99", "ШЫ 24", "7"):
        pages = [await directory.search(tester.db, text, 100, offset) for offset in range(0, 800, 100)]
        expected = ["99"] * (text == "99") + [name for name in names if text.lower() in name]
        assert [account.name for page in pages for account in page] == expected


async def test_cleanup_removes_only_guests_who_left_without_playing(players, start, client):
    await start("match")
    idle, finished, seated, active = [(await (await client()).sign_in_as_guest()).id for _ in range(4)]
    registered = (await client(7)).player.id
    await (await Table.start(players, players=(finished, new_id()))).resign(0)
    await Table.start(players, players=(seated, new_id()))
    await players.db.execute("UPDATE players.accounts SET created_at = now() - interval '1 year'")
    await players.db.execute("UPDATE players.sessions SET expires_at = now() WHERE player_id <> $1", active)

    async def caught_up():
        return not any(one.lag for one in await lags(players.db) if one.consumer == cleanup.CONSUMER)

    await eventually(caught_up)
    await cleanup.sweep(players)
    left = await directory.accounts(players.db, [idle, finished, seated, active, registered])
    assert left.keys() == {finished, seated, active, registered}
    assert await players.db.fetchval("SELECT count(*) FROM players.sessions") == 1
