import json

import pytest

from qorgan_client import Client
from qorgan_contracts.players import BOTS
from qorgan_contracts.problems import Problem
from tests.support.play import take_turn
from tests.support.waiting import eventually


async def play_the_bot(client, level, words):
    match = await client.bot_match(level)
    words = [word for word in words if set(word) <= set(match.letters)]

    async def my_turn_or_over():
        now = await client.match(match.id)
        return (now.result or now.players[now.to_move].id == client.player.id) and now

    while not (now := await eventually(my_turn_or_over)).result:
        await take_turn(now, client, words)
    return now


@pytest.mark.parametrize("level", BOTS)
async def test_a_guest_plays_each_level_to_the_end_and_reads_the_review(stack, guest, words, level):
    client = await guest(stack.url)
    match = await play_the_bot(client, level, words)

    assert match.result.reason in ("board_full", "passes")
    assert any(match.players[word.seat].id == BOTS[level] for word in match.words)
    async with Client(stack.url) as stranger:
        review = await stranger.review(match.id)
    assert [turn.turn for turn in review.turns] == list(range(match.turn))
    assert [turn.played.word for turn in review.turns if turn.played.word] == [w.word for w in match.words]
    assert review.turns[-1].played.score == match.score


async def test_a_match_in_progress_gets_no_review(stack, guest):
    client = await guest(stack.url)
    match = await client.bot_match("easy")

    with pytest.raises(Problem) as refused:
        await client.review(match.id)
    assert (refused.value.status, refused.value.code) == (409, "match_in_progress")


async def test_only_an_operator_sees_a_players_agreement_with_the_engine(stack, guest, words):
    client = await guest(stack.url)
    match = await play_the_bot(client, "easy", words)
    player = client.player.id
    token = json.loads(stack.cli("operator", "add", "reviewer", "--json").stdout)["token"]

    async with Client(stack.url, token) as operator:

        async def counted():
            agreement = await operator.agreement(player)
            return agreement.matches and agreement

        latest = await eventually(counted)
        assert latest.total.words == sum(match.players[word.seat].id == player for word in match.words)
        assert await operator.agreement(player, [match.id]) == latest
        assert (await operator.agreement(player, mode="rated")).total.agreement is None
        with pytest.raises(Problem) as too_many:
            await operator.agreement(player, [match.id] * 21)
        assert too_many.value.status == 400
    with pytest.raises(Problem) as refused:
        await client.agreement(player)
    assert refused.value.status == 403
