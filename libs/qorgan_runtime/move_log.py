"""Reads what the match service publishes: the move log, the open matches and the outages."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from qorgan_contracts.events import Entry, Outage
from qorgan_contracts.matches import OpenMatch
from qorgan_contracts.problems import refusal
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_runtime", "move_log")
decode_entry = msgspec.json.Decoder(Entry).decode


class Row(Struct, frozen=True, gc=False):
    """A row of the log, byte for byte."""

    match: str
    seq: int
    payload: bytes
    hash: bytes
    signature: bytes | None

    def entry(self) -> Entry:
        signature = self.signature.hex() if self.signature else None
        return replace(decode_entry(self.payload), hash=self.hash.hex(), signature=signature)

    def frame(self) -> bytes:
        """As sockets get it: an ending or a void carries its hash and signature."""
        return msgspec.json.encode(self.entry()) if self.signature else self.payload


class Pulse(Struct, frozen=True):
    last_ok: datetime
    """When a gateway's beat last got through to Postgres."""
    outages: list[Outage]


async def tails(db: Database, after: Mapping[str, int], limit: int | None = None) -> list[Row]:
    """For each match, its rows after a `seq`, in order and at most `limit` of them."""
    return [Row(*row) for row in await db.fetch(SQL["tails"], list(after), list(after.values()), limit)]


async def grown(db: Database, after: Mapping[str, int]) -> list[str]:
    """Those of the matches that have a row after their `seq`. As text, thousands cost the driver little."""
    rows = await db.fetch(SQL["grown"], " ".join(after), " ".join(map(str, after.values())))
    return [row[0] for row in rows]


async def entries(db: Database, match: str) -> list[Entry]:
    """The whole log of one match."""
    rows = await tails(db, {match: 0})
    if not rows:
        raise refusal("not_found")
    try:
        return [row.entry() for row in rows]
    except msgspec.DecodeError as error:
        raise refusal("match_damaged") from error


async def last_rows(db: Database, matches: Sequence[str]) -> list[Row]:
    return [Row(*row) for row in await db.fetch(SQL["last_rows"], matches)]


async def open_matches(db: Database, players: Sequence[str]) -> list[OpenMatch]:
    """The open matches in which any of the players has a seat, newest first."""
    rows = await db.fetch(SQL["open_matches"], players)
    return [OpenMatch(match, mode, (first, second), *rest) for match, mode, first, second, *rest in rows]


async def timed_matches(db: Database) -> list[str]:
    return [row[0] for row in await db.fetch(SQL["timed_matches"])]


async def pulse(db: Database, since: datetime) -> Pulse:
    """`last_ok` with the outages that ended after `since`, from one snapshot."""
    rows = await db.fetch(SQL["pulse"], since)
    return Pulse(rows[0]["last_ok"], [Outage(*row[1:]) for row in rows if row["number"]])


async def last_outage(db: Database) -> int:
    number: int = await db.fetchval(SQL["last_outage"])
    return number
