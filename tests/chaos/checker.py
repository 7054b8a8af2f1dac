"""Compares what players were told with the log, the ledger and analytics. Each check yields its findings."""

import asyncio
import os
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise

from qorgan_contracts.commands import Play
from qorgan_contracts.events import ClockExtended, MatchFinished, TurnPassed, TurnTimedOut, WordPlayed
from qorgan_runtime.consumer import lags
from qorgan_runtime.move_log import decode_entry
from tests.support.stack import QORGAN
from tests.support.waiting import eventually

KINDS = ("lost", "doubled", "ratings", "analytics", "audit", "stuck", "timed out by an outage", "errors")
SURE_OUTAGE = 2.5
"""Seconds: the product takes a gap of over 2 s for an outage."""
LONG_ENOUGH = 7.0
"""A player who has been sending a move for this many seconds must not lose the turn."""

_TURNS = (WordPlayed, TurnPassed, TurnTimedOut)
_LEFT_OVER = ("match.open_matches", "matchmaking.tickets", "matchmaking.starts", "runtime.set_aside")


async def check(db, record, variables, patience=60):
    """The findings by kind, and the log by match. `variables` lead operator commands to the installation."""
    findings = defaultdict(list, record.findings)
    findings["stuck"] += await stuck(db, patience)
    log = await read_log(db)
    findings["lost"] += lost(record, log)
    findings["doubled"] += doubled(log)
    findings["timed out by an outage"] += unfair_timeouts(record, log)
    findings["ratings"] += await misrated(db, record, log)
    findings["analytics"] += await miscounted(db, log)
    rebuilt, audited = await asyncio.gather(
        _complaints(variables, "rebuild", "ratings", "--check"),
        _complaints(variables, "match", "audit", "--all"),
    )
    findings["ratings"] += rebuilt
    findings["audit"] += audited
    return {kind: found for kind, found in findings.items() if found}, log


async def read_log(db):
    log = defaultdict(list)
    for match, payload in await db.fetch("SELECT match_id::text, payload FROM match.log ORDER BY 1, seq"):
        log[match].append(decode_entry(payload))
    return dict(log)


async def stuck(db, patience):
    """What is still open, queued or unread once everything has had time to end."""
    left = []

    async def nothing_is_left():
        counts = {table: await db.fetchval(f"SELECT count(*) FROM {table}") for table in _LEFT_OVER}
        counts |= {f"the backlog of {lag.consumer}": lag.lag for lag in await lags(db)}
        left[:] = [f"{count} left in {place}" for place, count in counts.items() if count]
        return not left

    if not await nothing_is_left():
        with suppress(TimeoutError):
            await eventually(nothing_is_left, patience)
    return left


def lost(record, log):
    for match in record.matches - log.keys():
        yield f"match {match} was announced and is not in the log"
    by_seq = {(entry.match, entry.seq): entry for entries in log.values() for entry in entries}
    for key, shown in record.entries.items():
        stored = by_seq.get(key)
        if not stored or (stored.event, stored.id, stored.at) != (shown.event, shown.id, shown.at):
            yield f"a player was shown {shown}, and the log has {stored}"
    caused = {(entry.match, entry.id): entry.event for entry in by_seq.values()}
    for key, command in record.acknowledged.items():
        event = caused.get(key)
        if not event or (isinstance(command, Play) and getattr(event, "cells", None) != command.cells):
            yield f"{command} was acknowledged, and the log has {event}"
    for key in record.refused.keys() & caused.keys():
        yield f"{key} was refused as {record.refused[key]}, and the log has {caused[key]}"


def doubled(log):
    for match, entries in log.items():
        counts = Counter(f"command {entry.id}" for entry in entries if entry.id)
        counts.update(f"turn {entry.event.turn}" for entry in entries if isinstance(entry.event, _TURNS))
        counts.update("the ending" for entry in entries if isinstance(entry.event, MatchFinished))
        yield from (f"{match} has {what} {count} times" for what, count in counts.items() if count > 1)


def timeouts(log):
    """Each turn that ran out: when it began, how long it should have been, and its entry."""
    for entries in log.values():
        for before, entry in pairwise(e for e in entries if not isinstance(e.event, ClockExtended)):
            if isinstance(entry.event, TurnTimedOut):
                yield before.at.timestamp(), entries[0].event.turn_seconds, entry


def unfair_timeouts(record, log):
    """Judged by the injector's and the players' own notes, not by the outages that the product recorded."""
    outages = _merged(span for span in record.outages if span[1] - span[0] >= SURE_OUTAGE)
    for began, seconds, entry in timeouts(log):
        ended, turn = entry.at.timestamp(), (entry.match, entry.event.turn)
        down = sum(max(min(end, ended) - max(start, began), 0) for start, end in outages)
        if ended - began - down < seconds:
            yield f"{turn} had {ended - began - down:.1f} s of its {seconds} s with the platform up"
        elif (tried := ended - record.first_sent.get(turn, ended)) > LONG_ENOUGH:
            yield f"{turn} ran out at {entry.at}, after its player had been sending for {tried:.1f} s"


def _merged(spans):
    merged = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return merged


def _finished(log):
    """Each finished match with its setup, its ending and how many words it had."""
    for match, entries in log.items():
        if isinstance(entries[-1].event, MatchFinished):
            words = sum(isinstance(entry.event, WordPlayed) for entry in entries)
            yield match, entries[0].event, entries[-1].event, words


async def misrated(db, record, log):
    due = {
        (player, match)
        for match, setup, ending, words in _finished(log)
        if setup.mode == "rated" and (words or ending.winner is not None)
        for player in setup.players
    }
    history = await db.fetch("SELECT player::text, match_id::text, after FROM rating.history")
    games = dict(await db.fetch("SELECT player::text, games FROM rating.current"))
    return [
        *_differences("the ledger", Counter(due), Counter(row[:2] for row in history)),
        *_differences("games rated", Counter(player for player, _ in due), games),
        *(f"{told} was announced, not stored" for told in record.ratings - set(map(tuple, history))),
    ]


async def miscounted(db, log):
    finished = list(_finished(log))
    matches = await db.fetch("SELECT match_id::text, winner, word_count FROM analytics.matches")
    ratings = "SELECT {}::text, (value, games) FROM {}"
    plays = Counter(e.event.word for es in log.values() for e in es if isinstance(e.event, WordPlayed))

    async def all_is_counted():
        return not await db.fetchval("SELECT count(*) FROM analytics.uncounted")

    with suppress(TimeoutError):
        await eventually(all_is_counted)
    return [
        *_differences(
            "matches",
            Counter((match, ending.winner, words) for match, _, ending, words in finished),
            Counter(map(tuple, matches)),
        ),
        *_differences("plays", plays, dict(await db.fetch("SELECT word, plays FROM reports.played_words"))),
        *_differences(
            "ratings",
            dict(await db.fetch(ratings.format("player", "rating.current"))),
            dict(await db.fetch(ratings.format("player_id", "analytics.ratings"))),
        ),
    ]


def _differences(what, expected, found):
    for key in expected.keys() | found.keys():
        if expected.get(key) != found.get(key):
            yield f"{what}: {key} should be {expected.get(key)}, and is {found.get(key)}"


def logged_failures(log):
    lines = log.read_text().splitlines()
    return [f"{line[:200]} … {line[-200:]}" for line in lines if '"level": "error"' in line]


async def _complaints(variables, *arguments):
    command = await asyncio.create_subprocess_exec(
        QORGAN,
        *arguments,
        env=os.environ | variables,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await command.communicate()
    return [f"qorgan {' '.join(arguments)}: {output.decode()[-2000:]}"] if command.returncode else []
