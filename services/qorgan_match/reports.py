"""The queue of players' reports."""

from collections.abc import Sequence
from datetime import timedelta

from asyncpg import Record
from prometheus_client import Counter

from qorgan_contracts.problems import Problem, refusal
from qorgan_contracts.reports import FileReport, ListReports, Receipt, Report, Reports, ResolveReport
from qorgan_rules.state import rebuild
from qorgan_runtime import directory, move_log
from qorgan_runtime.actions import record_action
from qorgan_runtime.database import Database, Pool, statements

SQL = statements("qorgan_match", "reports")

MOST_REPORTS_A_SEAT = 3
KEPT_FOR = timedelta(days=365)

FILED = Counter("qorgan_match_reports", "Reports filed by players.", ["reason"])


async def file(pool: Pool, request: FileReport) -> Receipt:
    """The same report sent again gets its first receipt."""
    match, player, body = request.match, request.player, request.body
    start = (await move_log.entries(pool, match))[:1]
    if rebuild(start).seat_of(player, request.aliases) is None:
        raise refusal("not_a_player")
    async with pool.acquire() as db, db.transaction():
        await db.execute(SQL["lock"], match)
        earlier = await db.fetch(SQL["earlier"], match, player)
        for row in earlier:
            if (row["reason"], row["note"]) == (body.reason, body.note):
                return Receipt(row["id"], row["status"])
        if len(earlier) >= MOST_REPORTS_A_SEAT:
            raise Problem(429, "too_many_reports", f"You have reported this match {len(earlier)} times.")
        report = await db.fetchval(SQL["file"], match, player, body.reason, body.note)
    FILED.labels(body.reason).inc()
    return Receipt(report, "open")


async def page(db: Database, request: ListReports) -> Reports:
    rows = await db.fetch(SQL["page"], request.status, request.match, request.after, request.limit + 1)
    reports = await _named(db, rows[: request.limit])
    more = len(rows) > request.limit
    return Reports(reports, await db.fetchval(SQL["count_open"]), reports[-1].id if more else None)


async def resolve(pool: Pool, request: ResolveReport) -> Report:
    verdict, reason = request.body.status, request.body.reason
    async with pool.acquire() as db, db.transaction():
        status = await db.fetchval(SQL["status"], request.id)
        if status is None:
            raise Problem(404, "not_found", "There is no such report.")
        if status != "open":
            raise Problem(409, "already_resolved", f"That report has been {status}.")
        rows = await db.fetch(SQL["resolve"], request.id, verdict, request.operator, reason)
        action = "uphold_report" if verdict == "upheld" else "dismiss_report"
        await record_action(db, request.operator, action, rows[0]["match_id"], reason)
        return (await _named(db, rows))[0]


async def expire(db: Database) -> None:
    await db.execute(SQL["expire"], KEPT_FOR)


async def _named(db: Database, rows: Sequence[Record]) -> list[Report]:
    players = await directory.players(db, [row["player_id"] for row in rows])
    return [Report(row[0], row[1], player, *row[3:]) for row, player in zip(rows, players, strict=True)]
