import itertools
from datetime import timedelta

import pytest
from structlog.testing import capture_logs

from qorgan_contracts.frames import Ping, Pong, Visibility
from qorgan_contracts.players import ChangeAccount, MeBody
from qorgan_players.telegram import outbox, speaker
from qorgan_players.telegram.bot_api import BotApi, TelegramError
from qorgan_players.telegram.messages import Message
from tests.conftest import BOT_TOKEN
from tests.support.table import Table, new_id
from tests.support.waiting import eventually


def opens(message):
    return message["reply_markup"]["inline_keyboard"][0][0]["web_app"]["url"]


async def turn_for(service, client, **setup):
    return await Table.start(service, players=(client.player.id, new_id()), **setup)


async def test_start_is_answered_once_across_two_replicas_and_a_handover(players, telegram, start):
    await eventually(lambda: telegram.polls)
    await start("players", **telegram.settings)
    telegram.write(-5, "/start", "group")
    telegram.write(6, "hello")
    telegram.write(7, "/start")
    [welcome] = await eventually(lambda: telegram.sent)
    assert opens(welcome) == f"{players.settings.public_url}/"
    assert telegram.most_polls_at_once == 1

    await players.shut_down()
    telegram.write(8, "/start")
    await eventually(lambda: telegram.sent_to(8))
    assert [message["chat_id"] for message in telegram.sent] == [7, 8]


async def test_an_absent_player_hears_once_of_each_untimed_turn(players, telegram, start, client):
    await start("match")
    first, second = await client(7, "Әлия"), await client(8, "t.me/spam")
    await start("players", **telegram.settings)
    await turn_for(players, first, turn_seconds=60)
    table = await Table.start(players, players=(first.player.id, second.player.id))
    [notice] = await eventually(lambda: telegram.sent)
    assert opens(notice).endswith(f"/match/{table.id}")
    assert "t·me·spam" in notice["text"]

    await start("players", **telegram.settings)
    await table.play(0, "қала")
    await eventually(lambda: telegram.sent_to(8))
    await table.pass_turn(1)
    await eventually(lambda: len(telegram.sent_to(7)) > 1)
    assert [message["chat_id"] for message in telegram.sent] == [7, 8, 7]


async def test_a_turn_that_began_while_the_service_was_down_is_found(players, telegram, start, client):
    match = await start("match")
    player = await client(7)
    await players.shut_down()
    table = await turn_for(match, player)
    await start("players", **telegram.settings)
    assert opens((await eventually(lambda: telegram.sent))[0]).endswith(table.id)


async def test_no_notice_goes_to_one_who_opted_out_or_is_here(players, telegram, start, client):
    await start("match")
    opted_out, here, away = await client(7), await client(8), await client(9)
    await players.bus.ask(ChangeAccount(opted_out.player.id, MeBody(notices=False)))
    async with here.socket() as socket:
        await socket.send(Ping())
        await socket.next(Pong)
        tables = [await turn_for(players, player) for player in (opted_out, here, away)]
        await eventually(lambda: telegram.sent)
        assert [message["chat_id"] for message in telegram.sent] == [9]

        await socket.send(Visibility(visible=False))
        await tables[1].play(0, "қала")
        await tables[1].pass_turn(1)
        await eventually(lambda: telegram.sent_to(8))
    assert not telegram.sent_to(7)


async def test_direct_invitations_are_announced_but_not_without_end(players, telegram, start, client):
    await start("matchmaking")
    host, friend, other = await client(7, "Әлия"), await client(8), await client(9)
    for count in (1, 2, 3):
        invite = await host.invite(None, to=friend.player.id)
        await eventually(lambda count=count: len(telegram.sent) == count)
        assert opens(telegram.sent[-1]).endswith(f"/invite/{invite.code}")
        await host.cancel_invite(invite.code)
    assert "Әлия" in telegram.sent[0]["text"]
    await host.invite(None, to=friend.player.id)
    await host.invite(None, to=other.player.id)
    await eventually(lambda: telegram.sent_to(9))
    assert len(telegram.sent_to(8)) == 3


async def test_a_429_is_waited_out_and_news_gone_stale_meanwhile_is_dropped(players, telegram, start, client):
    await start("match")
    telegram.refusals.append((429, {"retry_after": 2}))
    table = await turn_for(players, await client(7))
    [refused] = await eventually(lambda: telegram.refused)
    await table.resign(0)
    await turn_for(players, await client(8))
    [sent] = await eventually(lambda: telegram.sent)
    assert sent["chat_id"] == 8
    assert sent["at"] - refused["at"] >= 2


async def test_a_server_error_is_retried_and_a_403_is_final_until_start(players, telegram, start, client):
    await start("match")
    player, other = await client(7), await client(8)
    telegram.refusals += [(502, {}), (403, {})]
    await turn_for(players, player)
    await eventually(lambda: players.db.fetchval("SELECT true FROM players.accounts WHERE NOT may_write"))
    await turn_for(players, player)
    await turn_for(players, other)
    await eventually(lambda: telegram.sent)
    assert (len(telegram.refused), telegram.sent_to(7)) == (2, [])

    telegram.write(7, "/start")
    await eventually(lambda: telegram.sent_to(7))
    assert (await player.me()).may_write


async def test_a_backlog_leaves_in_rounds_with_one_message_for_a_chat(players, telegram):
    expires_at = players.clock.now() + timedelta(minutes=5)
    backlog = [Message(chat, "welcome", "", 1, None, expires_at) for chat in range(2, 60)]
    backlog += [Message(1, "welcome", subject, 1, None, expires_at) for subject in "abc"]
    await outbox.queue(players.db, backlog)
    await eventually(lambda: len(telegram.sent) == len(backlog))
    times = [message["at"] for message in telegram.sent]
    overall = zip(times, times[speaker.MESSAGES_A_ROUND :], strict=False)
    one_chat = itertools.pairwise(message["at"] for message in telegram.sent_to(1))
    assert all(later - earlier >= speaker.ROUND_SECONDS for earlier, later in (*overall, *one_chat))


async def test_a_lasting_fault_is_logged_once_and_without_the_token(telegram):
    api = BotApi(f"{telegram.url}/nowhere", BOT_TOKEN)
    with capture_logs() as logs:
        for _ in range(3):
            with pytest.raises(TelegramError):
                await api.call(object, "getMe")
    assert [line["log_level"] for line in logs] == ["warning"]
    assert BOT_TOKEN not in str(logs)
