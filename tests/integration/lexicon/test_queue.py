import asyncio

import pytest

from qorgan_contracts.lexicon_admin import Wording
from qorgan_contracts.problems import Problem
from qorgan_contracts.suggestions import (
    Approval,
    Approve,
    ListOwnSuggestions,
    ListSuggestions,
    Reject,
    ReportMeaning,
    Suggest,
)
from qorgan_lexicon import suggestions
from qorgan_lexicon.entries import Entry
from tests.support.table import Table, new_id
from tests.support.waiting import eventually

UNKNOWN, OTHER = "ңғә", "ғәң"


async def plays(table, turn):
    try:
        await table.play(turn, UNKNOWN)
    except Problem as problem:
        if problem.code != "unknown_word":
            raise
        return False
    return True


async def pending(lexicon, kind=None):
    return (await lexicon.ask(ListSuggestions(kind=kind))).items


async def test_a_word_is_refused_suggested_approved_and_played_in_one_match(lexicon, start):
    table = await Table.start(await start("match"))
    assert not await plays(table, 0)
    suggestion = await lexicon.ask(Suggest(table.players[0], UNKNOWN, "сөздікте бар"))
    await lexicon.ask(Approve("editor", suggestion.id, Approval(["noun"], [Wording("Сынақ сөзі")])))
    await eventually(lambda: plays(table, 0))
    assert (await table.entries())[1].event.lexicon == 2
    assert (await lexicon.look_up(UNKNOWN)).meanings[0].text == "Сынақ сөзі"


async def test_suggestions_merge_and_rank_by_players_who_asked_or_were_refused(lexicon, start):
    table = await Table.start(await start("match"))
    asked = await asyncio.gather(*(lexicon.ask(Suggest(new_id(), OTHER, "")) for _ in range(2)))
    assert asked[0].id == asked[1].id
    for player in (table.players[0], table.players[0], new_id()):
        await lexicon.ask(Suggest(player, UNKNOWN, ""))
    assert [(item.word, item.players) for item in await pending(lexicon)] == [(OTHER, 2), (UNKNOWN, 2)]

    assert not await plays(table, 0)
    await table.pass_turn(0)
    assert not await plays(table, 1)

    async def leading():
        first = (await pending(lexicon))[0]
        return first.refused == 2 and first

    first = await eventually(leading)
    assert (first.word, first.players, first.asked) == (UNKNOWN, 3, 2)


async def test_a_word_that_plays_is_answered_at_once_and_a_verb_can_be_appealed(lexicon):
    assert (await lexicon.ask(Suggest(new_id(), "қала", ""))).status == "playable"
    appeal = await lexicon.ask(Suggest(new_id(), "бару", ""))
    assert [(item.word, item.classes) for item in await pending(lexicon)] == [("бару", ["verb"])]
    with pytest.raises(Problem, match="class that plays"):
        await lexicon.ask(Approve("editor", appeal.id, Approval()))
    await lexicon.ask(Approve("editor", appeal.id, Approval(["noun"])))
    word = await lexicon.look_up("бару")
    assert (word.playable, word.classes) == (True, ["verb", "noun"])


async def test_a_rejection_is_final_for_those_who_asked(lexicon):
    player = new_id()
    asked = await lexicon.ask(Suggest(player, UNKNOWN, ""))
    await lexicon.ask(Reject("editor", asked.id, "Сөздікте жоқ"))
    again = await lexicon.ask(Suggest(player, UNKNOWN, ""))
    assert (again.id, again.status, again.reason) == (asked.id, "rejected", "Сөздікте жоқ")
    with pytest.raises(Problem, match="has been rejected"):
        await lexicon.ask(Approve("editor", asked.id, Approval(["noun"])))
    assert (await lexicon.ask(Suggest(new_id(), UNKNOWN, ""))).status == "pending"


async def test_an_import_closes_the_suggestions_that_it_fulfils(lexicon):
    player = new_id()
    for word in (UNKNOWN, OTHER):
        await lexicon.ask(Suggest(player, word, ""))
    await lexicon.add({UNKNOWN: Entry(UNKNOWN, ("noun",))})

    async def only_the_other_waits():
        own = (await lexicon.ask(ListOwnSuggestions([player]))).suggestions
        return {one.word: one.status for one in own} == {UNKNOWN: "approved", OTHER: "pending"}

    await eventually(only_the_other_waits)


async def test_a_played_word_with_no_meaning_joins_the_queue(lexicon, start):
    await lexicon.edit(UNKNOWN, classes=["noun"])
    table = await Table.start(await start("match"))
    await table.play(0, "қала")
    await table.play(1, UNKNOWN)
    await table.resign(0)
    [item] = await eventually(lambda: pending(lexicon))
    assert (item.kind, item.word, item.plays) == ("missing_meaning", UNKNOWN, 1)


async def test_a_reported_meaning_can_be_corrected(lexicon):
    report = await lexicon.ask(ReportMeaning(new_id(), "қала", "Дәл емес"))
    assert [(item.kind, item.notes) for item in await pending(lexicon)] == [("wrong_meaning", ["Дәл емес"])]
    wrong = (await lexicon.look_up("қала")).meanings[0].text
    await lexicon.ask(Approve("editor", report.id, Approval(None, [Wording("Шаһар")], [Wording(wrong)])))
    texts = [meaning.text for meaning in (await lexicon.look_up("қала")).meanings]
    assert texts[0] == "Шаһар"
    assert wrong not in texts


async def test_one_player_cannot_fill_the_queue(lexicon, monkeypatch):
    monkeypatch.setattr(suggestions, "MOST_PENDING_A_PLAYER", 1)
    player = new_id()
    for _ in range(2):
        await lexicon.ask(Suggest(player, UNKNOWN, ""))
    with pytest.raises(Problem, match="Too many"):
        await lexicon.ask(Suggest(player, OTHER, ""))
