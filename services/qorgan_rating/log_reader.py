"""Results as the move log has them. The feed of endings gives only their order."""

from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from qorgan_contracts.events import MatchFinished, MatchVoided
from qorgan_contracts.matches import Ending
from qorgan_contracts.scalars import Mode
from qorgan_rating.ledger import Finish, finish_of, outcome_of
from qorgan_rating.store import SQL
from qorgan_runtime.database import Database
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.ratings import Outcome


class _Setup(Struct, tag="match_started", gc=False):
    mode: Mode
    players: tuple[str, str]


class _FirstRow(Struct, gc=False):
    """As much of it as rating needs."""

    event: _Setup


class _LastRow(Struct, gc=False):
    match: str
    at: datetime
    event: MatchFinished | MatchVoided


_decode_first, _decode_last = msgspec.json.Decoder(_FirstRow).decode, msgspec.json.Decoder(_LastRow).decode


class Reading(NamedTuple):
    finishes: list[Finish]
    damaged: list[str]
    """Matches whose log has no readable start or end. They count as their ending said."""


async def finishes(db: Database, endings: list[Numbered[Ending]]) -> Reading:
    """Those that count, in order. A match's first and last rows say all that rating needs."""
    endings = [numbered for numbered in endings if not numbered.item.voided]
    ends = await db.fetch(SQL["log_ends"], [numbered.item.match for numbered in endings])
    reading = Reading([], [])
    for numbered, (first, last) in zip(endings, ends, strict=True):
        ending = numbered.item
        read = _read(first, last) if first and last else None
        if read is None:
            reading.damaged.append(ending.match)
            read = outcome_of(ending), ending.at
        if finish := finish_of(numbered.position, *read):
            reading.finishes.append(finish)
    return reading


def _read(first: str, last: str) -> tuple[Outcome, datetime] | None:
    try:
        start, closing = _decode_first(first).event, _decode_last(last)
    except msgspec.DecodeError:
        return None
    match, end = closing.match, closing.event
    if isinstance(end, MatchVoided):
        return Outcome(match, start.mode, start.players, True, None, False, True), closing.at
    # Whoever played the last word owns its cells, so only a match with no word ends at 0 to 0.
    return Outcome(match, start.mode, start.players, True, end.winner, any(end.score), False), closing.at
