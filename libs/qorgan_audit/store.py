"""Reads evidence from the published tables, so that a dispute can be settled while services are down."""

import re
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from itertools import groupby, starmap
from operator import attrgetter

import msgspec

from qorgan_audit.audit import UNREADABLE
from qorgan_audit.evidence import Background, Evidence, Outages, WordHistory
from qorgan_contracts.audit import Rated, Records, WordStanding
from qorgan_contracts.events import Outage
from qorgan_contracts.matches import Ending, RefusedAttempt, SocketChange
from qorgan_contracts.problems import refusal
from qorgan_runtime.database import Connection, Database, Pool, statements
from qorgan_runtime.move_log import Row

SQL = statements("qorgan_audit", "store")

MOST_SIDE_RECORDS = 2000
"""Of each kind, in one replay or export."""
_decode_ending = msgspec.json.Decoder(Ending).decode
_decode_attempt = msgspec.json.Decoder(RefusedAttempt).decode
_WORD = re.compile(r'"word":"([^"]*)"')


@asynccontextmanager
async def snapshot(pool: Pool) -> AsyncIterator[Connection]:
    """A match that ends while it is read must not look as though it had lost its ending."""
    async with pool.acquire() as db, db.transaction(isolation="repeatable_read", readonly=True):
        yield db


async def evidence_between(pool: Pool, first: str, last: str) -> list[Evidence]:
    """Of every match in a range of ids that the log, the endings, the open list or the ledger knows."""
    async with snapshot(pool) as db:
        rows, endings, listed, rated = [
            await db.fetch(SQL[name], first, last) for name in ("rows", "endings", "open", "rated")
        ]
    found = {
        match: Evidence(match, list(own), Records())
        for match, own in groupby(starmap(Row, rows), attrgetter("match"))
    }

    def records(match: str) -> Records:
        if match not in found:
            found[match] = Evidence(match, [], Records())
        return found[match].records

    for match, payload, pending in endings:
        records(match).rating_pending |= pending
        with suppress(*UNREADABLE):  # The audit then misses this ending, and says so.
            records(match).endings.append(_decode_ending(payload))
    for (match,) in listed:
        records(match).listed_as_open = True
    for match, seat_0, seat_1, winner in rated:
        records(match).rated = Rated((seat_0, seat_1), winner)
    return [found[match] for match in sorted(found)]


async def evidence_of(pool: Pool, match: str) -> Evidence:
    found = await evidence_between(pool, match, match)
    if not found:
        raise refusal("not_found")
    return found[0]


def words_in(rows: Iterable[Row]) -> set[str]:
    return {word for row in rows for word in _WORD.findall(row.payload.decode())}


async def background(db: Database, words: set[str] | None) -> Background:
    """For some words or all. Read it after the evidence, so that it has whatever that refers to."""
    changes = await (db.fetch(SQL["all_words"]) if words is None else db.fetch(SQL["some_words"], words))
    outages = await db.fetch(SQL["outages"])
    return Background(WordHistory(starmap(WordStanding, changes)), Outages(starmap(Outage, outages)))


async def attempts(db: Database, match: str) -> list[RefusedAttempt]:
    return [_decode_attempt(row[0]) for row in await db.fetch(SQL["attempts"], match, MOST_SIDE_RECORDS)]


async def socket_changes(
    db: Database, players: Sequence[str], since: datetime, until: datetime
) -> list[SocketChange]:
    rows = await db.fetch(SQL["socket_changes"], players, since, until, MOST_SIDE_RECORDS)
    return [SocketChange(*row) for row in reversed(rows)]
