import asyncio

import pytest

from qorgan_bot import handlers, searcher, store
from qorgan_bot.searcher import Searcher
from qorgan_client import Client
from qorgan_contracts.commands import Play
from qorgan_contracts.problems import Problem
from qorgan_contracts.review import MeasureAgreement, ReviewMatch
from qorgan_gateway.routes.review import REVIEWS
from qorgan_rules.decide import spell
from tests.support.table import LETTERS, Table, new_id
from tests.support.waiting import eventually


@pytest.fixture
async def table(start, tester):
    """A finished match: two words, a pass and a resignation."""
    await start("match")
    table = await Table.start(tester)
    await table.play(0, "сөз")
    await table.play(1, "қала")
    await table.pass_turn(2)
    await table.resign(0)
    return table


async def review_of(table):
    async def ready():
        try:
            return await table.service.bus.ask(ReviewMatch(table.id), 15)
        except Problem as problem:
            if problem.code != "review_pending":
                raise

    return await eventually(ready, 120)


async def refusal_of(tester, request):
    with pytest.raises(Problem) as refused:
        await tester.bus.ask(request)
    return refused.value.code


async def test_a_review_compares_each_turn_and_is_made_once(start, tester, table, monkeypatch):
    judged, judge = [], Searcher.judge
    monkeypatch.setattr(Searcher, "judge", lambda *job: judged.append(job) or judge(*job))
    await start("bot")

    review, same = await asyncio.gather(review_of(table), review_of(table))
    assert review == same == await review_of(table)
    assert len(judged) == 3
    assert [(turn.seat, turn.played.word, turn.played.score) for turn in review.turns] == [
        (0, "сөз", (3, 0)),
        (1, "қала", (3, 4)),
        (0, None, (3, 4)),
    ]
    for turn in review.turns:
        assert turn.best.word == spell(LETTERS, turn.best.cells)
        assert turn.loss == pytest.approx(turn.best.chance - turn.played.chance)
    assert review.turns[0].loss > 0
    assert (review.turns[2].played.chance, review.turns[2].verdict) == (0, "blunder")

    copier = await Table.start(tester, players=table.players)
    await copier.courier.send(Play(new_id(), copier.id, 0, review.turns[0].best.cells), copier.players[0])
    await copier.resign(1)
    assert (await review_of(copier)).turns[0].verdict == "best"
    agreement = await tester.bus.ask(MeasureAgreement(table.players[0], [table.id, copier.id, table.id]))
    assert [match.accuracy.agreement for match in agreement.matches] == [0, 1]
    assert (agreement.total.words, agreement.total.agreement, agreement.pending) == (2, 0.5, [])

    await store.trim(tester.db, keep=1)
    assert await store.load(tester.db, table.id) is None
    assert await store.load(tester.db, copier.id)


async def test_scenario_29_a_cached_review_shows_no_word_that_is_barred_later(start, table, edit_word):
    await start("bot")
    best = (await review_of(table)).turns[0].best.word
    await edit_word(best, barred=True)
    await edit_word("қала", barred=True)

    async def with_the_word_hidden():
        review = await review_of(table)
        return review.turns[1].played.word is None and review

    review = await eventually(with_the_word_hidden)
    assert (review.turns[1].played.action, review.turns[1].played.cells) == ("word", ())
    assert not {best, "қала"} & {turn.best.word for turn in review.turns}


async def test_a_review_recommends_no_word_that_was_added_after_the_match(start, tester, table, edit_word):
    invented = LETTERS[:14]
    await edit_word(invented, classes=["noun"])
    await start("bot")
    later = await Table.start(tester)
    await later.pass_turn(0)
    await later.resign(0)

    assert (await review_of(later)).turns[0].best.word == invented
    assert (await review_of(table)).turns[0].best.word != invented


async def test_requests_that_cannot_be_met_say_why(start, tester, table, monkeypatch):
    monkeypatch.setattr(searcher, "WORKER", ("sleep", "600"))
    monkeypatch.setattr(handlers, "PATIENCE_SECONDS", 0)
    await start("bot")
    playing = await Table.start(tester)

    assert await refusal_of(tester, ReviewMatch(new_id())) == "not_found"
    assert await refusal_of(tester, ReviewMatch(playing.id)) == "match_in_progress"
    assert await refusal_of(tester, ReviewMatch(table.id)) == "review_pending"
    assert await refusal_of(tester, MeasureAgreement(new_id(), [table.id])) == "not_a_player"
    agreement = await tester.bus.ask(MeasureAgreement(table.players[0], [table.id]))
    assert (agreement.matches, agreement.pending) == ([], [table.id])

    async with Client((await start("gateway", rate_limits="on")).url) as client:
        asked = await asyncio.gather(
            *(client.review(playing.id) for _ in range(REVIEWS.burst + 10)), return_exceptions=True
        )
    assert {problem.code for problem in asked} == {"match_in_progress", "rate_limited"}
