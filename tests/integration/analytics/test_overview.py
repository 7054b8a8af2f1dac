from collections import Counter
from statistics import mean

import pytest

from qorgan_analytics import counters, refused_words
from qorgan_contracts.analytics import ByMode, GetOverview, Outcomes, RefusedWord, WordCount
from qorgan_contracts.players import BOTS
from qorgan_contracts.problems import Problem
from qorgan_rules.state import rebuild
from qorgan_runtime import move_log
from tests.support.analytics import caught_up
from tests.support.table import Table
from tests.support.waiting import eventually


async def test_the_overview_agrees_with_a_replay_of_every_match(start, store, analytics):
    await start("rating")
    # In two parts, so that the counters have to add one fold to another.
    endings = (await store(30, days=3)).endings
    await caught_up(analytics.db)
    await counters.fold(analytics.db)
    endings += (await store(30, days=3, seed=1)).endings
    states = [rebuild(await move_log.entries(analytics.db, ending.match)) for ending in endings]
    rated = {player for s in states if s.setup.mode == "rated" for player in s.setup.players}

    async def once_all_are_rated():
        overview = await analytics.bus.ask(GetOverview("week"))
        return overview.matches.all == 60 and overview.ratings.count == len(rated) and overview

    overview = await eventually(once_all_are_rated)
    assert overview.matches == ByMode(all=60, **Counter(state.setup.mode for state in states))
    assert len(overview.timeline) == 7
    for moment in overview.timeline:
        that_day = [ending for ending in endings if ending.at.date() == moment.start.date()]
        assert moment.matches.rated == sum(ending.mode == "rated" for ending in that_day)
        assert moment.players.all == len({p for e in that_day for p in e.players} - set(BOTS.values()))
        assert moment.players.rated == len({p for e in that_day if e.mode == "rated" for p in e.players})
    assert Counter(overview.end_reasons) == Counter(state.result.reason for state in states)

    turns = [state.turn for state in states]
    waits = [wait for state in states for wait in state.setup.queued or ()]
    for spread, values in ((overview.match_turns, turns), (overview.queue_seconds, waits)):
        assert spread.mean == pytest.approx(mean(values), abs=0.06)
        for bar in spread.bins:
            assert bar.count == sum(bar.low <= value < (bar.high or 1e9) for value in values)
    winners = Counter(state.result.winner for state in states if state.setup.mode == "rated")
    assert overview.first_mover["rated"] == Outcomes(winners.total(), winners[0], winners[1], winners[None])
    for level, bot in BOTS.items():
        seats = [(s.seat_of(bot), s.result.winner) for s in states if s.setup.bot == level]
        assert overview.bots[level].played == len(seats)
        assert overview.bots[level].won == sum(seat == winner for seat, winner in seats)
    plays = Counter(word for state in states for word in state.words)
    assert [w.count for w in overview.most_played] == [count for _, count in plays.most_common(20)]
    assert all(plays[w.word] == w.count for w in overview.most_played)


async def test_a_void_takes_a_match_out_of_the_counts(people, analytics, void):
    table = await Table.start(analytics, players=(people[0].id, people[1].id))
    await table.play(0, "қала")
    await table.resign(1)
    await caught_up(analytics.db)
    await counters.expire(analytics.db)
    before = await analytics.bus.ask(GetOverview("hour"))
    assert (before.matches.all, before.most_played) == (1, [WordCount("қала", 1)])

    await void(table.id)
    await caught_up(analytics.db)
    after = await analytics.bus.ask(GetOverview("hour"))
    assert (after.matches.all, after.most_played, after.match_turns.mean) == (0, [], None)
    assert after.first_mover["friendly"] == Outcomes()


async def test_words_that_the_lexicon_refused_are_counted_and_the_rarest_forgotten(people, analytics):
    table = await Table.start(analytics, players=(people[0].id, people[1].id))
    for word in ("қа", "қңғ", "келу", "қңғ"):
        with pytest.raises(Problem):
            await table.play(0, word)

    async def counted():
        words = (await analytics.bus.ask(GetOverview())).most_refused
        return sum(word.count for word in words) >= 3 and words

    often = RefusedWord("қңғ", 2, "unknown_word")
    assert await eventually(counted) == [often, RefusedWord("келу", 1, "wrong_word_class")]
    await refused_words.trim(analytics.db, keep=1)
    assert await refused_words.most_refused(analytics.db, 10) == [often]
