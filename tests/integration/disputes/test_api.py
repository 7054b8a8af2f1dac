import asyncio
from datetime import timedelta

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from qorgan_audit.verify import verify
from qorgan_client import Client, Problem
from qorgan_contracts.disputes import VoidWindowBody
from qorgan_contracts.matches import ENDINGS
from qorgan_contracts.players import AddOperator
from qorgan_contracts.reports import ResolveBody
from qorgan_rules.clock import GRACE
from qorgan_runtime import ratings
from qorgan_runtime.consumer import Consumer
from tests.support.table import Table, new_id
from tests.support.waiting import eventually


@pytest.fixture
async def operator(desk, start):
    await start("players")
    gateway = await start("gateway")
    async with Client(gateway.url, await gateway.bus.ask(AddOperator("night-shift", None, "test"))) as client:
        yield client


async def code_of(asking):
    with pytest.raises(Problem) as refused:
        await asking
    return refused.value.code


async def test_scenario_30_one_call_shows_why_a_word_was_refused(desk, operator, guest):
    player = await guest(operator.url)
    table = await Table.start(desk.service, players=(player.player.id, new_id()), turn_seconds=90)

    async def steps_with(kind):
        steps = (await operator.replay(table.id)).steps
        return steps if any(step.kind == kind for step in steps) else None

    async with player.socket():
        await eventually(lambda: steps_with("connected"))
        await table.play(0, "қала")
        await table.play(1, "сөз")
        began = desk.match_service.clock.now()
        assert await code_of(table.play(2, "ңғә")) == "unknown_word"
    ended, added_in = desk.match_service.clock.now(), await desk.set_standing("ңғә", 3)

    steps = await eventually(lambda: steps_with("disconnected"))
    assert {step.seat for step in steps if step.kind.endswith("connected")} == {0}
    [refused] = [step for step in steps if step.kind == "refused"]
    assert (refused.word, refused.cells, refused.code) == ("ңғә", (23, 24, 22), "unknown_word")
    assert (refused.seat, refused.turn, refused.lexicon) == (0, 2, 1)
    assert began <= refused.at <= ended
    assert refused.owners == (await table.state()).owners
    assert f"It plays now, as of lexicon {added_in}." in refused.text


async def test_one_call_shows_how_late_a_move_came(desk, operator):
    table = await Table.start(desk.service, turn_seconds=1)

    async def beaten_past_the_deadline():
        await table.time_out(0)
        return (await table.state()).turn

    await eventually(beaten_past_the_deadline)
    assert await code_of(table.play(0, "қала")) == "stale_turn"
    shown = await operator.replay(table.id)
    timed_out, refused = shown.steps[-2:]
    assert (timed_out.kind, refused.kind, shown.audit.finding) == ("turn_timed_out", "refused", None)
    assert refused.seconds_left <= timed_out.seconds_left <= -GRACE.total_seconds()
    assert f"It came {-refused.seconds_left:.3f} s after the deadline" in refused.text


async def test_a_pause_gives_running_turns_their_time_back_and_is_recorded(desk, operator):
    await eventually(lambda: desk.db.fetchval("SELECT last_ok > now() - interval '0.5 s' FROM match.pulse"))
    assert (await operator.pause_clocks("the mobile network is down")).paused
    paused = await operator.pause_clocks("again")
    table = await Table.start(desk.service, turn_seconds=1)
    await eventually(lambda: desk.service.clock.now() > paused.last_ok + timedelta(seconds=2.2))
    await table.time_out(0)
    assert (await operator.clocks()).last_ok == paused.last_ok

    assert not (await operator.resume_clocks()).paused
    await table.play(0, "қала")
    shown = await operator.replay(table.id)
    assert [step.kind for step in shown.steps] == ["match_started", "clock_extended", "word_played"]
    assert verify(await operator.export_match(table.id)).finding is None
    assert [(a.operator, a.action, a.reason) for a in (await operator.actions(target="clocks")).actions] == [
        ("night-shift", "resume_clocks", ""),
        ("night-shift", "pause_clocks", "the mobile network is down"),
    ]


async def test_after_a_void_ratings_are_those_of_players_who_never_played_that_match(desk, operator, start):
    await start("rating")
    (a, b, c), (twin_a, twin_b, twin_c) = ([new_id() for _ in range(3)] for _ in range(2))
    voided = await desk.finished_match(mode="rated", players=(a, b))
    for pair in ((b, c), (twin_b, twin_c), (c, a), (twin_c, twin_a)):
        await desk.finished_match(mode="rated", players=pair)
    await desk.rated()
    before = await ratings.current(desk.db, [a, b, c])
    assert (await operator.replay(voided.id)).rating.players[0].change > 0

    preview = await operator.void(voided.id, dry_run=True)
    assert {move.player.id: move.played for move in preview.ratings.moves} == {a: True, b: True, c: False}
    assert await code_of(operator.void(voided.id)) == "invalid_request"
    misspelt = {"reason": "a test", "dryrun": True}
    assert (
        await code_of(operator.send("POST", f"/admin/matches/{voided.id}/void", misspelt))
        == "invalid_request"
    )
    assert await ratings.current(desk.db, [a, b, c]) == before

    assert (await operator.void(voided.id, "a network failure")).matches == [voided.id]
    assert await code_of(operator.void(voided.id, "again")) == "already_voided"
    await desk.rated()
    after = await ratings.current(desk.db, [a, b, c, twin_a, twin_b, twin_c])
    assert [after[p].value for p in (a, b, c)] == pytest.approx(
        [after[p].value for p in (twin_a, twin_b, twin_c)], abs=0.01
    )
    assert {move.player.id: move.after for move in preview.ratings.moves} == {p: after[p] for p in (a, b, c)}
    [action] = (await operator.actions(target=voided.id)).actions
    assert (action.operator, action.action, action.reason) == (
        "night-shift",
        "void_match",
        "a network failure",
    )
    assert (await operator.audit_log()).findings == []


async def test_a_window_takes_the_matches_that_had_an_event_or_a_running_clock_in_it(desk, operator):
    async def moment():
        return desk.match_service.clock.now()

    await desk.finished_match(turn_seconds=90)
    asleep, woken = await Table.start(desk.service), await Table.start(desk.service)
    ticking = await Table.start(desk.service, turn_seconds=90, mode="rated")
    since = await moment()
    await woken.play(0, "қала")
    inside = await desk.finished_match()
    until = await moment()
    await asleep.resign(0)
    await desk.finished_match(turn_seconds=90)

    rated = await operator.void_window(VoidWindowBody(dry_run=True, since=since, until=until, mode="rated"))
    assert (rated.matches, rated.ratings) == ([ticking.id], None)
    window = VoidWindowBody("a network failure", since=since, until=until)
    assert (await operator.void_window(window)).matches == [woken.id, ticking.id, inside.id]
    assert [(await table.state()).voided for table in (asleep, woken, ticking, inside)] == [False] + [
        True
    ] * 3
    assert (await operator.void_window(window)).matches == []
    assert (
        await code_of(operator.void_window(VoidWindowBody("x", since=until, until=since)))
        == "invalid_request"
    )


async def test_matches_are_found_by_link_player_word_and_date(desk, operator, guest, start):
    player = (await guest(operator.url)).player
    over = await desk.finished_match(players=(player.id, new_id()))
    between = desk.match_service.clock.now()
    playing, other = (
        await Table.start(desk.service, players=(new_id(), player.id)),
        await Table.start(desk.service),
    )
    await playing.play(0, "сөз")

    async def found(**conditions):
        return [match.id for match in (await operator.find_matches(**conditions)).matches]

    assert "only open matches" in (await operator.find_matches()).warning
    await start("analytics")

    async def all_listed():
        return await found() == [other.id, playing.id, over.id]

    await eventually(all_listed)
    assert await found(match=f"see https://example.org/match/{over.id.upper()}?x") == [over.id]
    assert await found(player=player.name) == await found(word="CӨЗ") == [playing.id, over.id]
    assert await found(word="%") == []
    assert await found(player=player.id, since=between) == [playing.id]
    assert await found(until=between.replace(tzinfo=None)) == [over.id]
    assert await code_of(found(player="nobody at all")) == "not_found"


async def test_a_report_waits_in_the_queue_until_an_operator_resolves_it(desk, operator, guest):
    player, stranger = await guest(operator.url), await guest(operator.url)
    table = await desk.finished_match(players=(new_id(), player.player.id))
    assert await code_of(stranger.report(table.id)) == "not_a_player"
    assert await code_of(player.report(new_id())) == "not_found"
    receipts = await asyncio.gather(*(player.report(table.id, "word_refused", "<b>сөз") for _ in range(3)))
    assert receipts == receipts[:1] * 3
    await player.report(table.id, note="2")
    await player.report(table.id, note="3")
    assert await code_of(player.report(table.id, note="4")) == "too_many_reports"

    page = await operator.reports(status="open", limit=2)
    assert (page.open, page.reports[0].player, page.reports[0].note) == (3, player.player, "<b>сөз")
    assert [report.note for report in (await operator.reports(after=page.next)).reports] == ["3"]
    verdict = ResolveBody("dismissed", "it is a verb")
    assert (await operator.resolve_report(receipts[0].id, verdict)).resolved_by == "night-shift"
    assert await code_of(operator.resolve_report(receipts[0].id, verdict)) == "already_resolved"
    assert [report.note for report in (await operator.reports(status="open")).reports] == ["2", "3"]
    assert [action.action for action in (await operator.actions(target=table.id)).actions] == [
        "dismiss_report"
    ]


async def test_scenario_12_an_item_that_is_set_aside_is_shown_and_retried(desk, operator):
    broken, applied = True, []

    async def apply(_, items):
        if broken:
            raise ValueError("a fault")
        applied.extend(numbered.item.match for numbered in items)

    async def shown():
        return (await operator.set_aside()).items

    await Consumer(desk.service, "fragile", ENDINGS, apply).start()
    table = await desk.finished_match()
    [item] = await eventually(shown)
    assert (item.consumer, item.position, "a fault" in item.error, table.id in item.payload) == (
        "fragile",
        1,
        True,
        True,
    )
    health = await operator.health()
    assert [(lag.lag, lag.set_aside) for lag in health.consumers if lag.consumer == "fragile"] == [(0, 1)]
    assert ("rating" in health.down, "match" in health.down) == (True, False)

    broken = False
    assert await code_of(operator.retry("fragile", 2)) == "not_found"
    assert (await operator.retry("fragile")).items == 1
    assert await eventually(lambda: applied) == [table.id]


async def test_metrics_are_gathered_from_every_replica_for_operators_only(operator, guest):
    async def scrape(token):
        async with httpx.AsyncClient(base_url=operator.url, timeout=30) as http:
            return await http.get("/metrics", headers={"Authorization": f"Bearer {token}"})

    async def of_both_services():
        text = (await scrape(operator.token)).text
        return all(f'qorgan_replicas{{service="{name}"}} 1' in text for name in ("match", "gateway")) and text

    refused = [await scrape(token) for token in ("none", (await guest(operator.url)).token)]
    assert [answer.status_code for answer in refused] == [401, 403]
    families = list(text_string_to_metric_families(await eventually(of_both_services)))
    samples = {family.name: family.samples for family in families}
    assert len(samples) == len(families)
    replicas = {sample.labels["service"]: sample.value for sample in samples["qorgan_replicas"]}
    assert (replicas["match"], replicas["rating"]) == (1, 0)
    assert {"match", "gateway"} <= {sample.labels["service"] for sample in samples["qorgan_match_events"]}
    assert all(sample.labels["replica"] for sample in samples["qorgan_match_events"])
