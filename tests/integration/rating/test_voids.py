import asyncio

import msgspec
import pytest

from qorgan_contracts.frames import NOTICES
from qorgan_contracts.rating import RATING_CHANGES, PreviewVoid, RatingChanged
from qorgan_rating.ledger import outcome_of
from qorgan_runtime import feeds, ratings
from tests.support.servers import create_database
from tests.support.waiting import eventually


async def test_after_voids_ratings_equal_an_installation_that_never_had_the_matches(
    start, season, season_at, postgres_url, template
):
    await asyncio.gather(start("rating"), start("rating"))
    early, late = await season.write(*season.endings(50)), season.endings(30)
    await season.settled()
    await season.void(early[30])
    await season.settled()
    await season.write(*late)
    await season.void(early[2], late[-1])

    elsewhere = season_at(await start("rating", database_url=await create_database(postgres_url, template)))
    kept = await elsewhere.write(*(e for e in (*early, *late) if e not in (early[30], early[2], late[-1])))
    assert await season.settled() == await elsewhere.settled()
    for ending in kept:
        here, there = [await ratings.of_match(s.db, outcome_of(ending)) for s in (season, elsewhere)]
        assert here.players == there.players
    await season.assert_equals_a_rebuild()


async def test_scenario_18_a_void_is_previewed_told_and_visible_in_each_history(start, tester, season):
    await start("rating")
    voided, *_ = await season.write(
        season.ending(0, 1), season.ending(1, 2), season.ending(2, 3), season.ending(4, 5)
    )
    before, told = await season.settled(), {}

    async def hear(deliveries):
        notices = [msgspec.json.decode(delivery.notice, type=RatingChanged) for delivery in deliveries]
        told.update({notice.player: notice for notice in notices if notice.cause == "void"})

    await tester.bus.listen(NOTICES, hear)
    preview = await tester.bus.ask(PreviewVoid([voided.match, season.new_id()]))
    assert (preview.rated_matches, preview.later_matches, preview.players) == (1, 2, 4)
    assert [move.played for move in preview.moves] == [True, True, False, False]
    assert await season.settled() == before

    await season.void(voided)
    after = await season.settled()
    await eventually(lambda: told)
    assert {m.player.id: (m.before, m.after) for m in preview.moves} == {
        player: (notice.before, notice.after) for player, notice in told.items()
    }
    assert [numbered.item for numbered in await feeds.read(tester.db, RATING_CHANGES, 8)] == [*told.values()]
    assert season.players[0] not in after
    for player in season.players[:4]:
        correction, *matches = await season.history(player)
        assert (correction.cause, correction.match) == ("void", voided.match)
        assert correction.before == pytest.approx(before[player].value)
        assert [entry.voided for entry in matches] == [entry.match == voided.match for entry in matches]
    assert [(e.cause, e.outcome) for e in await season.history(season.players[5])] == [("match", "loss")]
    await season.write(season.ending(0, 3))
    await season.settled()
    await season.assert_histories_add_up()


async def test_voids_that_arrive_together_share_one_recomputation(start, season):
    await start("rating")
    endings = await season.write(*season.endings(1100))
    await season.settled()
    await season.void(*endings[:1050])
    assert sum(rating.games for rating in (await season.settled()).values()) == 100
    assert await season.db.fetchval("SELECT count(*) FROM rating.generations") == 1
    await season.assert_equals_a_rebuild()
