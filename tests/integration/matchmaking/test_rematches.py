import asyncio
from uuid import uuid4

import pytest

from qorgan_contracts.players import BOTS
from tests.support.refusals import refusal_of
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def finished_match(a, b, turn_seconds=90):
    return await a.resign(await b.accept((await a.invite(turn_seconds)).code))


async def test_the_rematch_of_a_rated_match_is_friendly_with_seats_swapped_on_a_new_board(hall):
    a, b, stranger = await hall.members(3)
    match, _ = await asyncio.gather(a.rated_match(0.02), b.rated_match(0.02))
    assert await refusal_of(a.rematch(match.id)) == (409, "match_not_over")
    await a.resign(match)
    assert await refusal_of(stranger.rematch(match.id)) == (403, "not_a_player")
    assert await refusal_of(a.rematch(str(uuid4()))) == (404, "not_found")

    offer = await a.rematch(match.id)
    assert (offer.match, await a.rematch(match.id), (await b.lobby()).received) == (None, offer, [offer])
    again = await a.match((await b.rematch(match.id)).match)
    assert (again.mode, again.players, again.turn_seconds) == ("friendly", match.players[::-1], 90)
    assert again.letters != match.letters
    assert (await a.events(again.id))[0].event.rematch_of == match.id
    assert (await a.rematch(match.id)).match == again.id


async def test_scenario_21_both_pressing_rematch_together_get_one_match(hall):
    a, b = await hall.guests(2)
    match = await finished_match(a, b)
    for _ in range(8):
        answers = await asyncio.gather(*(player.rematch(match.id) for player in (a, b, a, b)))
        [again] = {answer.match for answer in answers} - {None}
        assert [listed.id for listed in (await a.lobby()).matches] == [again]
        match = await a.resign(await a.match(again))


async def test_scenario_24_starting_another_match_withdraws_the_offer(hall):
    a, b = await hall.guests(2)
    match = await finished_match(a, b)
    offer = await a.rematch(match.id)
    other = await a.bot_match("easy")
    assert await refusal_of(b.accept(offer.code)) == (410, "invite_withdrawn")
    assert await refusal_of(b.rematch(match.id)) == (410, "invite_withdrawn")
    assert (await b.lobby()).received == []

    await a.resign(other)
    assert (await b.rematch(match.id)).match is None
    assert (await a.rematch(match.id)).match


async def test_a_timed_rematch_waits_for_whoever_offered_it(hall):
    a, b = await hall.guests(2)
    match = await finished_match(a, b)
    await a.rematch(match.id)
    hall.goes_quiet(a)
    assert (await b.rematch(match.id)).state == "waiting"
    await a.me()
    assert await eventually(lambda: hall.count("match.open_matches")) == 1


async def test_a_declined_or_expired_offer_can_be_made_again(hall):
    a, b = await hall.guests(2)
    match = await finished_match(a, b)
    declined = await b.decline((await a.rematch(match.id)).code)
    expired = await a.rematch(match.id)
    await hall.backdate("invites", "expires_at", 601)
    fresh = await b.rematch(match.id)
    assert (fresh.state, fresh.creator) == ("open", b.player)
    assert len({declined.code, expired.code, fresh.code}) == 3


async def test_a_bot_accepts_a_rematch_at_once(hall):
    await hall.restart(turn_seconds=45)
    [player] = await hall.guests(1)
    match = await player.resign(await player.bot_match("hard"))
    assert {seat.id for seat in match.players} == {player.player.id, BOTS["hard"]}
    again = await player.match((await player.rematch(match.id)).match)
    assert (again.mode, again.bot, again.turn_seconds, again.players) == (
        "bot",
        "hard",
        45,
        match.players[::-1],
    )
    assert (await player.rematch(match.id)).match == again.id
