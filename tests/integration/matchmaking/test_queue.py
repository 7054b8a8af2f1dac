import asyncio

import pytest

from qorgan_contracts.frames import Ping, Pong
from qorgan_contracts.matchmaking import JoinQueue, MatchReady, Paired
from tests.support.refusals import refusal_of
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def meet(*players):
    return await asyncio.gather(*(player.rated_match(0.02) for player in players))


async def be_paired(hall, *players):
    """Leaves them paired, with nobody confirmed."""
    for player in players:
        await player.join_queue()
    await hall.backdate("tickets", "since", 8)
    await eventually(lambda: hall.count("matchmaking.tickets WHERE pairing IS NOT NULL"))


def seats(match):
    return [player.id for player in match.players]


async def test_repeating_the_request_gives_both_one_rated_match_until_it_ends(hall):
    a, b = await hall.members(2)
    match, same = await meet(a, b)
    assert (match.id, match.mode, match.turn_seconds) == (same.id, "rated", 90)
    assert all(wait >= 0 for wait in (await a.events(match.id))[0].event.queued)
    assert (await a.join_queue()).match == match.id
    assert await hall.count("matchmaking.tickets") == 0

    await b.resign(match)
    assert (await a.join_queue()).state == "waiting"
    assert (await a.leave_queue()).state == "left"
    assert await hall.count("matchmaking.tickets") == 0
    [guest] = await hall.guests(1)
    assert await refusal_of(guest.join_queue()) == (403, "sign_in_required")


async def test_a_pairing_and_its_match_are_pushed_and_wait_for_both_to_confirm(hall):
    a, b = await hall.members(2)
    async with a.socket() as socket:
        await socket.send(Ping())
        await socket.next(Pong)
        await be_paired(hall, a, b)
        assert (await socket.next(Paired)).confirm_by > hall.gateway.clock.now()
        for _ in range(2):
            assert (await a.join_queue()).state == "paired"
        assert await hall.count("match.open_matches") == 0
        match = (await b.join_queue()).match
        assert await socket.next(MatchReady) == MatchReady(match, "rated")


async def test_scenario_19_the_queue_prefers_a_new_opponent(hall):
    a, b, c = await hall.members(3)
    match, _ = await meet(a, b)
    await a.resign(match)
    for player in (a, b, c):
        await player.join_queue()
    assert await eventually(lambda: hall.count(f"matchmaking.tickets WHERE partner = '{c.player.id}'"))


async def test_players_are_paired_by_their_ratings_and_simulated_ones_only_with_each_other(hall):
    strong, weak, rival = await hall.members(3)
    robots = await hall.members(2, simulated=True)
    await hall.db.executemany(
        "INSERT INTO rating.standings VALUES ($1, $2, 80, 0.06, 30, now())",
        [(strong.player.id, 2400), (rival.player.id, 2350)],
    )
    for player in (strong, weak, robots[0]):
        await player.join_queue()
    matches = await meet(strong, rival, *robots)
    assert (matches[0].id, matches[2].id) == (matches[1].id, matches[3].id)
    assert (await weak.join_queue()).state == "waiting"


async def test_two_alone_meet_again_and_take_turns_to_move_first(hall):
    a, b = await hall.members(2)
    orders = []
    for _ in range(3):
        await be_paired(hall, a, b)
        match, _ = await meet(a, b)
        orders.append(seats(match))
        await a.resign(match)
    assert orders[0] == orders[1][::-1] == orders[2]


async def test_scenario_20_one_account_on_two_devices_has_one_ticket_and_never_meets_itself(hall):
    a, b = await hall.members(2)
    phone = await hall.client(a.token)
    await asyncio.gather(a.join_queue(), phone.join_queue())
    assert await hall.count("matchmaking.tickets") == 1
    assert await refusal_of(phone.accept((await a.invite()).code)) == (409, "own_invite")
    matches = await meet(a, phone, b)
    assert len({match.id for match in matches}) == 1
    assert set(seats(matches[0])) == {a.player.id, b.player.id}


async def test_scenario_21_two_matchmakers_give_each_player_one_match(hall):
    players = [member.player.id for member in await hall.members(20)]

    async def queue(player):
        async def match():
            return (await hall.bus.ask(JoinQueue(player))).match

        return await eventually(match)

    told = await asyncio.gather(*map(queue, players * 2))
    rows = await hall.db.fetch("SELECT match_id, seat_0, seat_1 FROM match.open_matches")
    assert len(rows) == 10
    assert told == [next(row[0] for row in rows if player in row[1:]) for player in players] * 2


async def test_scenario_22_a_quiet_ticket_expires(hall):
    [a] = await hall.members(1)
    await a.join_queue()
    await hall.backdate("tickets", "seen_at", 15)
    await eventually(lambda: hall.db.fetchval("SELECT NOT EXISTS (TABLE matchmaking.tickets)"))


async def test_scenario_22_whoever_confirmed_keeps_their_place_when_the_other_has_gone(hall):
    a, gone, c = await hall.members(3)
    await be_paired(hall, a, gone)
    await a.join_queue()
    await hall.backdate("tickets", "confirm_by", 10)
    match, _ = await meet(a, c)
    assert (await a.events(match.id))[0].event.queued[seats(match).index(a.player.id)] >= 8
    assert (await gone.lobby()).matches == []
    assert await hall.count("matchmaking.tickets") == 0


async def test_scenario_22_a_cancel_either_stops_the_match_or_answers_with_it(hall):
    for race in (False, True, True, True, True):
        a, b = await hall.members(2)
        await be_paired(hall, a, b)
        await a.join_queue()
        if race:
            confirmed, left = await asyncio.gather(b.join_queue(), a.leave_queue())
        else:
            confirmed, left = await b.join_queue(), await a.leave_queue()
            assert left.match
        assert left.match == confirmed.match
        assert [match.id for match in (await a.lobby()).matches] == ([left.match] if left.match else [])
        await b.leave_queue()


async def test_scenario_23_accepting_an_invitation_takes_the_ticket_and_frees_the_partner(hall):
    a, b, friend = await hall.members(3)
    await be_paired(hall, a, b)
    await a.join_queue()
    await a.accept((await friend.invite()).code)
    assert [tuple(row) for row in await hall.db.fetch("SELECT player, pairing FROM matchmaking.tickets")] == [
        (b.player.id, None)
    ]


async def test_a_crash_between_pairing_and_starting_strands_nobody_and_makes_no_second_match(hall):
    a, b = await hall.members(2)
    await be_paired(hall, a, b)
    await a.join_queue()
    await hall.match.shut_down()
    unanswered = asyncio.create_task(hall.bus.ask(JoinQueue(b.player.id)))
    stored = await eventually(
        lambda: hall.db.fetchval(
            f"SELECT match_id FROM matchmaking.starts WHERE '{a.player.id}' IN (seat_0, seat_1)"
        )
    )
    assert (await a.join_queue()).match is None
    assert await hall.count("matchmaking.tickets") == 0
    unanswered.cancel()
    for replica in hall.replicas:
        await replica.bus.close()
    await hall.restart(replicas=0)

    hall.match = await hall.start("match")
    await hall.restart()
    assert [match.id for match in await meet(a, b)] == [stored, stored]
    assert await hall.count("match.open_matches") == 1
    await eventually(lambda: hall.db.fetchval("SELECT NOT EXISTS (TABLE matchmaking.starts)"))
