from datetime import timedelta

import pytest

from qorgan_contracts.analytics import FindFarming, GetRecord, Outcomes, SearchMatches
from qorgan_contracts.events import WordPlayed
from qorgan_contracts.matches import Result
from qorgan_contracts.problems import Problem
from qorgan_runtime import move_log
from tests.support.analytics import caught_up
from tests.support.table import Table, new_id


async def found(service, **wanted):
    ids, cursor = [], None
    while True:
        page = await service.bus.ask(SearchMatches(cursor=cursor, limit=3, **wanted))
        ids += [match.id for match in page.matches]
        if (cursor := page.next) is None:
            return ids


async def test_searches_page_through_exactly_the_matches_that_the_log_holds(store, analytics):
    history = await store(40, days=10)
    await caught_up(analytics.db)
    endings, player = history.endings[::-1], history.players[0]
    words = {}
    for ending in endings:
        entries = await move_log.entries(analytics.db, ending.match)
        words[ending.match] = [entry.event.word for entry in entries if isinstance(entry.event, WordPlayed)]
    word = max(sum(words.values(), []), key=lambda word: sum(word in played for played in words.values()))  # noqa: RUF017

    def those(test):
        return [ending.match for ending in endings if test(ending)]

    assert await found(analytics) == list(words)
    assert await found(analytics, player=player) == those(lambda e: player in e.players)
    assert await found(analytics, player=player, mode="bot") == those(
        lambda e: player in e.players and e.mode == "bot"
    )
    assert await found(analytics, word=word.upper()) == those(lambda e: word in words[e.match])
    assert await found(analytics, word=word, player=player) == those(
        lambda e: word in words[e.match] and player in e.players
    )
    assert await found(analytics, word=word[:2]) == []
    since, until = endings[20].at, endings[10].at.replace(tzinfo=None)
    assert await found(analytics, since=since, until=until) == list(words)[11:21]

    with pytest.raises(Problem, match="later than"):
        await found(analytics, since=since, until=since - timedelta(1))
    with pytest.raises(Problem, match="no such player"):
        await found(analytics, player=new_id())
    for cursor in ("x", "1_2", f"{'9' * 30}_{player}"):
        with pytest.raises(Problem, match="cursor"):
            await analytics.bus.ask(SearchMatches(cursor=cursor))


async def test_a_record_has_the_matches_of_aliases_and_no_voided_ones(people, analytics, void):
    alma, bota, guest = people
    won = await Table.start(analytics, players=(alma.id, bota.id), mode="rated")
    await won.play(0, "қала")
    await won.resign(1)
    drawn = await Table.start(analytics, players=(bota.id, guest.id))
    await drawn.pass_turn(0)
    await drawn.pass_turn(1)
    lost, unfinished = [await Table.start(analytics, players=(alma.id, bota.id)) for _ in range(2)]
    await lost.resign(0)
    await caught_up(analytics.db)
    await void(lost.id)
    await void(unfinished.id)
    await analytics.db.execute(
        "UPDATE players.accounts SET merged_into = $1 WHERE id = $2", alma.id, guest.id
    )
    await caught_up(analytics.db)

    record = await analytics.bus.ask(GetRecord(guest.id))
    assert (record.player, record.total) == (alma, Outcomes(played=2, won=1, drawn=1))
    assert record.modes["rated"] == Outcomes(played=1, won=1)
    history = (await analytics.bus.ask(SearchMatches(player=alma.id))).matches
    assert [(m.id, m.players, m.turns, m.words, m.score, m.result, m.voided) for m in history] == [
        (unfinished.id, (alma, bota), 0, 0, None, None, True),
        (lost.id, (alma, bota), 0, 0, (0, 0), Result(1, "resigned"), True),
        (drawn.id, (bota, alma), 2, 0, (0, 0), Result(None, "passes"), False),
        (won.id, (alma, bota), 1, 1, (4, 0), Result(0, "resigned"), False),
    ]


async def test_scenario_19_a_pair_of_whom_one_keeps_resigning_at_once_is_flagged(people, analytics, void):
    alma, bota, dana = people

    async def lose(loser, winner, mode="rated", words=()):
        table = await Table.start(analytics, players=(loser.id, winner.id), mode=mode)
        for turn, word in enumerate(words):
            await table.play(turn, word)
        await table.resign(0)
        return table.id

    async def flagged():
        await caught_up(analytics.db)
        return (await analytics.bus.ask(FindFarming())).pairs

    thrown = [await lose(bota, alma) for _ in range(3)]
    await lose(alma, bota, words=("қала", "сөз", "тіл", "бас"))
    for _ in range(3):
        await lose(dana, alma, mode="friendly")
        await lose(dana, bota, words=("қала", "сөз", "тіл", "бас"))

    [pair] = await flagged()
    assert dict(zip(pair.players, pair.quick_wins, strict=True)) == {alma: 3, bota: 0}
    assert (pair.matches, pair.examples) == (4, thrown[::-1])
    await void(thrown[0])
    assert await flagged() == []
