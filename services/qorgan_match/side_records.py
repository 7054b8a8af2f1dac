"""What disputes need besides the log: refused attempts, connects and disconnects."""

from collections.abc import Sequence

from qorgan_contracts.disputes import SIDE_RECORDS_KEPT_FOR
from qorgan_contracts.matches import RefusedAttempt, SocketChange
from qorgan_runtime.bus import encode
from qorgan_runtime.database import Database, statements

SQL = statements("qorgan_match", "side_records")

MOST_ATTEMPTS_A_TURN = 50
"""For each seat and reason, so that a run of unknown words cannot crowd out a late move."""


async def record_attempts(db: Database, attempts: Sequence[RefusedAttempt]) -> list[RefusedAttempt]:
    """Takes one attempt a match at most. Returns those that were new and within the cap."""
    rows = [(a.match, a.turn, a.seat, a.id, a.code, a.at, encode(a).decode()) for a in attempts]
    recorded = await db.fetch(SQL["record_attempts"], *zip(*rows, strict=True), MOST_ATTEMPTS_A_TURN)
    matches = {row["match_id"] for row in recorded}
    return [attempt for attempt in attempts if attempt.match in matches]


async def record_socket_changes(db: Database, changes: Sequence[SocketChange]) -> None:
    rows = [(change.player, change.connected, change.at) for change in changes]
    await db.execute(SQL["record_socket_changes"], *zip(*rows, strict=True))


async def expire(db: Database) -> None:
    await db.execute(SQL["expire"], SIDE_RECORDS_KEPT_FOR, timeout=600)
