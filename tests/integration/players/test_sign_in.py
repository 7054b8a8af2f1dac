import asyncio

from joserfc.jwk import RSAKey

from qorgan_contracts.frames import CLOSE_UNAUTHORIZED, Ping, Pong
from qorgan_players import sessions
from qorgan_runtime import directory
from tests.support.refusals import close_code, refusal_of
from tests.support.table import Table
from tests.support.telegram import launch_data
from tests.support.telegram_server import BOT_USERNAME
from tests.support.waiting import eventually


async def test_scenario_31_new_fields_and_day_old_data_sign_in_and_no_reconnect_needs_them(players, client):
    player = await client()
    data = launch_data(7, "Әлия", age=86_400 - 60, user={"aura": [1]}, signature="c2ln", novelty="a+b c/&")
    assert (await player.sign_in_with_telegram(data)).name == "Әлия"
    stale = player.sign_in_with_telegram(launch_data(7, age=86_400 + 60))
    assert await refusal_of(stale) == (401, "launch_data_expired")

    await players.shut_down()
    async with player.socket() as socket:
        await socket.send(Ping())
        assert isinstance(await socket.receive(), Pong)
    assert (await player.me()).registered


async def test_with_no_bot_token_nothing_is_checked_against_an_empty_key(start, client):
    await start("players", telegram_bot_token=" ")
    visitor = await client()
    for key in ("", " "):
        attempt = visitor.sign_in_with_telegram(launch_data(bot_token=key))
        assert await refusal_of(attempt) == (403, "telegram_not_configured")
    assert await refusal_of(visitor.start_oidc()) == (403, "telegram_not_configured")
    config = await visitor.config()
    assert (config.telegram, config.oidc, config.bot_username) == (False, False, None)


async def test_first_sign_ins_that_race_on_two_replicas_make_one_account(players, telegram, start, client):
    await start("players", **telegram.settings)
    devices = [await client() for _ in range(6)]
    guests = {(await device.sign_in_as_guest()).id for device in devices}
    await asyncio.gather(*(device.sign_in_with_telegram(launch_data(7)) for device in devices))
    me = await devices[0].me()
    assert {device.player.id for device in devices} == {me.id}
    assert {me.id, *me.aliases} == guests


async def test_a_guest_keeps_their_matches_and_their_old_token_ends(players, start, client):
    await start("match")
    phone, laptop, opponent = await client(), await client(), await client(8)
    first, second = await phone.sign_in_as_guest(), await laptop.sign_in_as_guest()
    old_tokens = [phone.token, laptop.token]
    await phone.change_me(name="Таңдаған атым")
    await opponent.block(second.id)
    table = await Table.start(players, players=(second.id, opponent.player.id))

    for device in (phone, laptop):
        signed_in = await device.sign_in_with_telegram(launch_data(7, "Телеграм"))
        assert (signed_in.id, signed_in.name) == (first.id, "Таңдаған атым")

    match = await phone.pass_turn(await phone.match(table.id))
    assert (match.turn, match.players[0].name) == (1, "Таңдаған атым")
    assert (await directory.account(players.db, second.id)).id == first.id
    assert await directory.blocks(players.db, opponent.player.id, first.id)
    for token in old_tokens:
        assert await refusal_of((await client(token=token)).me()) == (401, "unauthorized")


async def test_a_registered_token_sent_with_a_sign_in_merges_nothing(players, client):
    player = await client(7)
    first = player.player.id
    assert (await player.sign_in_with_telegram(launch_data(8))).id != first
    assert (await player.me()).aliases == ()


async def test_a_browser_and_the_mini_app_reach_one_account(players, telegram, client):
    in_telegram, browser = await client(2**51), await client()
    guest = await browser.sign_in_as_guest()
    for claims in ({}, {"id": str(2**51), "nonce": None}):
        begun = await browser.start_oidc()
        assert begun.secret not in begun.url
        code, state = telegram.consent(begun.url, 2**51, **claims)
        assert await browser.finish_oidc(code, state, begun.secret) == in_telegram.player
    assert (await browser.me()).aliases == (guest.id,)
    assert await refusal_of(browser.finish_oidc(code, state, begun.secret)) == (401, "oidc_failed")

    async def username():
        return (await browser.config()).bot_username

    assert await eventually(username) == BOT_USERNAME
    assert (await browser.config()).oidc


async def test_only_the_browser_that_began_can_finish(players, telegram, client):
    browser = await client()
    theirs, ours = await browser.start_oidc(), await browser.start_oidc()
    code, state = telegram.consent(theirs.url, 7)
    assert await refusal_of(browser.finish_oidc(code, state, ours.secret)) == (401, "wrong_browser")
    _, our_state = telegram.consent(ours.url, 8)
    assert await refusal_of(browser.finish_oidc(code, our_state, ours.secret)) == (401, "oidc_failed")


async def test_an_id_token_with_any_fault_is_refused(players, telegram, client):
    browser = await client()
    faults = [{"aud": "another"}, {"iss": "another"}, {"exp": 1}, {"exp": None}, {"nonce": "x"}, {"id": None}]
    faults += [{"key": RSAKey.generate_key(2048, {"kid": kid})} for kid in ("rsa", "unknown")]
    for fault in faults:
        begun = await browser.start_oidc()
        finish = browser.finish_oidc(*telegram.consent(begun.url, 7, **fault), begun.secret)
        assert await refusal_of(finish) == (401, "oidc_failed"), fault


async def test_a_token_lasts_until_it_expires_or_is_signed_out(players, client, monkeypatch):
    monkeypatch.setattr(sessions, "SESSIONS_A_PLAYER", 3)
    evicted, phone, laptop, tablet = [await client(7) for _ in range(4)]
    assert await refusal_of(evicted.me()) == (401, "unauthorized")
    before = (await phone.me()).expires_at
    assert (await phone.renew_session()).expires_at == (await phone.me()).expires_at > before

    async with phone.socket() as socket:
        await socket.send(Ping())
        await socket.next(Pong)
        await phone.send("POST", "/auth/sign-out")
        assert await close_code(socket) == CLOSE_UNAUTHORIZED
    await laptop.sign_out(everywhere=True)
    assert await refusal_of(tablet.me()) == (401, "unauthorized")

    expired = await client(7)
    await players.db.execute("UPDATE players.sessions SET expires_at = now()")
    assert await refusal_of(expired.renew_session()) == (401, "unauthorized")
