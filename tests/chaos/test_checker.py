"""The checker can fail: each test plants a fault in a service that runs inside the test."""

import asyncio
import time
from datetime import timedelta

import pytest

from qorgan_contracts.commands import Play
from qorgan_contracts.events import WordPlayed
from qorgan_contracts.lexicon import Standing
from qorgan_match import store
from qorgan_match.stream import Stream
from qorgan_rating import rater
from qorgan_runtime.lexicon import LiveLexicon
from tests.chaos import checker
from tests.chaos.players import playing
from tests.chaos.record import Record
from tests.chaos.rig import SETTINGS
from tests.support.table import Table, keep_beating
from tests.support.waiting import eventually


def a_word_was_played(record):
    return any(isinstance(command, Play) for command in record.acknowledged.values()) and any(
        isinstance(entry.event, WordPlayed) for entry in record.entries.values()
    )


@pytest.fixture
async def findings_of(start, tester, settings):
    """Plays until a word has been acknowledged and shown, and returns what the checker then finds."""
    for name in ("lexicon", "players", "match", "matchmaking", "rating", "analytics", "gateway"):
        replica = await start(name, **SETTINGS)
    lexicon = LiveLexicon(tester)
    await lexicon.start()
    words = [word for word, standing in lexicon.current.standings.items() if standing & Standing.PLAYABLE]
    variables = {
        f"QORGAN_{name.upper()}": getattr(settings, name)
        for name in ("database_url", "nats_url", "signing_key")
    }

    async def play_and_check(patience=60, **crowd):
        record = Record()
        async with playing(replica.url, words, record, sits_out=False, patience=patience, **crowd):
            await eventually(lambda: a_word_was_played(record), 60)
        findings, _ = await checker.check(tester.db, record, variables, patience)
        return {kind: "\n".join(found) for kind, found in findings.items()}

    return play_and_check


async def test_a_move_that_is_acknowledged_before_its_commit_is_found_lost(findings_of, monkeypatch):
    append = store.append

    async def crash_after_acknowledging(db, drafts):
        if not all(isinstance(draft.job.order.command, Play) for draft in drafts):
            return await append(db, drafts)
        return {}

    monkeypatch.setattr(store, "append", crash_after_acknowledging)
    findings = await findings_of(patience=0.2, friends=1)
    assert "was acknowledged, and the log has None" in findings["lost"]
    assert "a player was shown" in findings["lost"]


async def test_a_move_that_is_stored_twice_is_found_doubled(findings_of, monkeypatch):
    draft = Stream.draft

    def draft_twice(stream, job, events, *rest):
        return draft(stream, job, events * 2 if isinstance(job.order.command, Play) else events, *rest)

    monkeypatch.setattr(Stream, "draft", draft_twice)
    findings = await findings_of(patience=0.2, friends=1)
    assert "2 times" in findings["doubled"]
    assert "audit" in findings


async def test_a_match_that_is_rated_twice_is_found(findings_of, monkeypatch):
    enter = rater.enter

    def enter_twice(standings, finish):
        enter(standings, finish)
        return enter(standings, finish)

    monkeypatch.setattr(rater, "enter", enter_twice)
    findings = await findings_of(rivals=2)
    assert findings.keys() == {"ratings"}
    assert "games rated" in findings["ratings"]
    assert "rebuild ratings --check" in findings["ratings"]


async def test_a_match_that_never_ends_and_one_that_analytics_missed_are_found(start, tester):
    await start("match")
    _open, ended = await Table.start(tester), await Table.start(tester)
    await ended.resign(0)
    assert "1 left in match.open_matches" in await checker.stuck(tester.db, 0)
    [finding] = await checker.miscounted(tester.db, await checker.read_log(tester.db))
    assert ended.id in finding


async def test_a_turn_that_an_unrecorded_outage_timed_out_is_found(start, tester, monkeypatch):
    monkeypatch.setattr(store, "SHORTEST_OUTAGE", timedelta(hours=1))
    await start("match")
    await start("timer")
    record, table, began = Record(), await Table.start(tester, turn_seconds=1), time.time()
    await asyncio.sleep(checker.SURE_OUTAGE)
    outage = began, time.time()
    keep_beating(tester)

    async def timed_out():
        return (await table.state()).turn

    await eventually(timed_out)
    log = await checker.read_log(tester.db)
    assert not list(checker.unfair_timeouts(record, log))
    record.outages.append(outage)
    assert "with the platform up" in next(checker.unfair_timeouts(record, log))
