import asyncio
from uuid import uuid4

import pytest

from qorgan_contracts.frames import Ping, Pong
from qorgan_contracts.matchmaking import INVITED, InviteChanged, Invited, MatchReady
from qorgan_contracts.players import BOTS, SetBan
from qorgan_contracts.problems import Problem
from qorgan_matchmaking import invites, starts
from tests.support.refusals import refusal_of
from tests.support.telegram import launch_data
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_client_never_takes_a_code_for_another_route(hall):
    [player] = await hall.guests(1)
    with pytest.raises(Problem):
        await player.cancel_invite("../me")
    assert (await player.lobby()).matches == []


async def test_scenario_25_reading_a_link_takes_no_seat(hall):
    host, friend = await hall.guests(2)
    invite, preview = await host.invite(60), await hall.client()
    assert (await preview.http.get(f"{hall.gateway.url}/invite/{invite.code}")).is_success
    assert await preview.invitation(invite.code) == await friend.invitation(invite.code) == invite
    assert (invite.state, invite.creator) == ("open", host.player)

    match = await friend.accept(invite.code)
    assert (match.mode, match.turn_seconds) == ("friendly", 60)
    assert (await friend.accept(invite.code)).id == (await host.invitation(invite.code)).match == match.id
    assert await refusal_of(friend.accept("nothing")) == (404, "not_found")
    assert await refusal_of(preview.invitation("nothing")) == (404, "not_found")


async def test_of_many_who_accept_one_link_together_one_gets_the_seat(hall):
    host, *friends = await hall.guests(9)
    invite = await host.invite()
    answers = await asyncio.gather(
        *(friend.accept(invite.code) for friend in friends), return_exceptions=True
    )
    assert [answer.code for answer in answers if isinstance(answer, Problem)] == ["invite_taken"] * 7
    assert await hall.count("match.open_matches") == 1


async def test_a_timed_link_waits_for_its_creator_and_then_starts_by_itself(hall):
    host, friend, other = await hall.guests(3)
    timed, untimed = await host.invite(90), await host.invite(None)
    hall.goes_quiet(host)
    assert await other.accept(untimed.code)
    assert await friend.accept(timed.code) is None
    assert await refusal_of(other.accept(timed.code)) == (409, "invite_taken")
    assert [invite.state for invite in (await friend.lobby()).received] == ["waiting"]

    async with host.socket() as socket:
        ready = await socket.next(MatchReady)
    assert (ready.invite, ready.match) == (timed.code, (await friend.accept(timed.code)).id)


async def test_a_friend_who_has_gone_starts_no_clock_and_does_not_hold_the_link(hall):
    host, gone, friend, witness = await hall.guests(4)
    invite, second = await host.invite(90), await host.invite(90)
    hall.goes_quiet(host)
    await asyncio.gather(gone.accept(invite.code), witness.accept(second.code))
    hall.goes_quiet(gone)
    await host.invitation(invite.code)
    await eventually(lambda: hall.count("match.open_matches"))
    assert (await host.invitation(invite.code)).state == "waiting"
    assert set((await friend.accept(invite.code)).players) == {host.player, friend.player}


async def test_a_wait_ends_on_declining_or_on_starting_another_match(hall):
    host, friend = await hall.guests(2)
    invite = await host.invite(90)
    hall.goes_quiet(host)
    await friend.accept(invite.code)
    assert (await friend.decline(invite.code)).state == "open"
    await friend.accept(invite.code)
    await friend.bot_match("easy")
    assert (await friend.invitation(invite.code)).state == "open"


async def test_a_direct_invitation_is_announced_once_and_is_for_one_player_alone(hall):
    host, friend, stranger = await hall.guests(3)
    published = asyncio.Queue()
    await hall.bus.listen(INVITED, published.put)
    async with friend.socket() as socket:
        await socket.send(Ping())
        await socket.next(Pong)
        invite = await host.invite(None, to=friend.player.id)
        assert (await socket.next(Invited)).invite == await published.get() == invite
        assert await host.invite(None, to=friend.player.id) == invite
        assert (await friend.lobby()).received == (await host.lobby()).sent == [invite]
        assert await refusal_of(stranger.accept(invite.code)) == (403, "not_invited")
        assert await refusal_of(stranger.decline(invite.code)) == (403, "not_invited")
        assert await refusal_of(friend.cancel_invite(invite.code)) == (403, "not_your_invite")
        await host.cancel_invite(invite.code)
        assert await socket.next(InviteChanged) == InviteChanged(invite.code, "cancelled")
    assert await refusal_of(friend.accept(invite.code)) == (410, "invite_cancelled")
    assert published.empty()

    for nobody in (str(uuid4()), BOTS["easy"]):
        assert await refusal_of(host.invite(to=nobody)) == (404, "not_found")
    assert await refusal_of(host.invite(to="x")) == (400, "invalid_request")
    assert await refusal_of(host.invite(to=host.player.id)) == (409, "own_invite")


async def test_an_invitation_that_has_ended_says_how(hall):
    host, friend = await hall.guests(2)
    declined, expired, taken = [await host.invite(seconds, to=friend.player.id) for seconds in (60, 90, None)]
    assert (await friend.decline(declined.code)).state == "declined"
    await friend.accept(taken.code)
    await hall.backdate("invites", "expires_at", 86_401)
    assert await refusal_of(friend.accept(declined.code)) == (410, "invite_declined")
    assert await refusal_of(friend.accept(expired.code)) == (410, "invite_expired")
    assert await refusal_of(host.cancel_invite(taken.code)) == (409, "invite_taken")
    assert (await friend.lobby()).received == []

    await hall.backdate("invites", "expires_at", 7 * 86_400)
    await hall.restart()
    await eventually(lambda: hall.db.fetchval("SELECT count(*) = 1 FROM matchmaking.invites"))


async def test_blocks_and_bans_stop_invitations(hall):
    pest, player = await hall.members(2)
    earlier, link = await pest.invite(to=player.player.id), await player.invite()
    await player.block(pest.player.id)
    assert (await player.lobby()).received == []
    assert await refusal_of(pest.invite(to=player.player.id)) == (403, "blocked")
    assert await refusal_of(pest.accept(link.code)) == (403, "blocked")
    await player.unblock(pest.player.id)
    await hall.bus.ask(SetBan(pest.player.id, True, "operator", "spam"))
    assert await refusal_of(player.accept(earlier.code)) == (410, "invite_withdrawn")


async def test_a_guest_who_signs_in_keeps_their_links_and_matches_and_cannot_meet_themselves(hall):
    guest, friend = await hall.guests(2)
    account, launch = await hall.client(), launch_data()
    await account.sign_in_with_telegram(launch)
    match, link = await friend.accept((await guest.invite(None)).code), await guest.invite(90)
    seat = match.players.index(guest.player)
    await guest.sign_in_with_telegram(launch)
    lobby = await account.lobby()
    assert [(m.id, m.seat) for m in lobby.matches] == [(match.id, seat)]
    assert [invite.code for invite in lobby.sent] == [link.code]
    assert await refusal_of(account.accept(link.code)) == (409, "own_invite")
    assert account.player in (await friend.accept(link.code)).players
    await account.resign(match)
    assert (await account.rematch(match.id)).to == friend.player


async def test_the_lobby_says_whose_turn_it_is_and_drops_a_finished_match(hall):
    players = await hall.guests(2)
    match = await players[0].accept((await players[1].invite(None)).code)
    for client in sorted(players, key=lambda client: match.players.index(client.player)):
        [listed] = (await client.lobby()).matches
        assert (listed.id, listed.players, listed.to_move) == (match.id, match.players, listed.seat)
        match = await client.pass_turn(match)
    assert (await players[0].lobby()).matches == []


async def test_a_link_has_a_telegram_form_once_the_bot_has_a_name(hall):
    [host] = await hall.guests(1)
    assert (await host.invite()).telegram_url is None
    await hall.db.execute("UPDATE players.telegram SET bot_username = 'qorgan_bot'")
    await hall.restart()
    invite = await host.invite()
    assert invite.telegram_url == f"https://t.me/qorgan_bot?startapp={invite.code}"


async def test_open_invitations_and_matches_are_limited(hall, monkeypatch):
    monkeypatch.setattr(invites, "MOST_OPEN_INVITES", 2)
    monkeypatch.setattr(starts, "MOST_OPEN_MATCHES", 3)
    await hall.restart(rate_limits="on")
    player, friend = await hall.guests(2)
    answers = await asyncio.gather(*(player.invite() for _ in range(6)), return_exceptions=True)
    first, second = (answer for answer in answers if not isinstance(answer, Problem))
    assert await refusal_of(player.invite()) == (409, "too_many_invites")
    await player.cancel_invite(first.code)
    await player.invite()

    answers = await asyncio.gather(*(player.bot_match("easy") for _ in range(6)), return_exceptions=True)
    assert [answer.code for answer in answers if isinstance(answer, Problem)] == ["too_many_matches"] * 3
    assert await refusal_of(friend.accept(second.code)) == (409, "too_many_matches")
    await player.resign(next(answer for answer in answers if not isinstance(answer, Problem)))
    assert await friend.accept(second.code)
