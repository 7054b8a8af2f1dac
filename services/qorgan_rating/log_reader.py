"""Results as the move log has them. The feed of endings gives only their order."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from qorgan_contracts.events import MatchFinished, MatchStarted, MatchVoided
from qorgan_contracts.matches import Ending
from qorgan_rating.ledger import Finish, finish_of, outcome_of
from qorgan_rating.store import SQL
from qorgan_runtime.database import Database
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.move_log import decode_entry
from qorgan_runtime.ratings import Outcome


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
        start, closing = decode_entry(first).event, decode_entry(last)
    except msgspec.DecodeError:
        return None
    match, end = closing.match, closing.event
    if isinstance(start, MatchStarted) and isinstance(end, MatchFinished):
        # Whoever played the last word owns its cells, so only a match with no word ends at 0 to 0.
        return Outcome(match, start.mode, start.players, True, end.winner, any(end.score), False), closing.at
    if isinstance(start, MatchStarted) and isinstance(end, MatchVoided):
        return Outcome(match, start.mode, start.players, True, None, False, True), closing.at
    return None
