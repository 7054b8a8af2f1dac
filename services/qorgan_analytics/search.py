"""Finds matches that are over: by date, player or word."""

from collections.abc import Mapping

from asyncpg import Record

from qorgan_analytics import cursors, people
from qorgan_contracts.analytics import (
    MatchPage,
    MatchSummary,
    SearchMatches,
)
from qorgan_contracts.matches import Result
from qorgan_contracts.players import Player
from qorgan_rules.alphabet import fold
from qorgan_runtime.database import Pool, statements

SQL = statements("qorgan_analytics", "search")
_BY_DATE, _BY_PLAYER, _BY_WORD = (SQL[name].format(**SQL) for name in ("by_date", "by_player", "by_word"))


async def search(db: Pool, wanted: SearchMatches) -> MatchPage:
    since, until = cursors.span(wanted.since, wanted.until)
    before = (until, cursors.NO_MATCH)
    if wanted.cursor:
        before = min(before, cursors.read(wanted.cursor, cursors.match_id))
    page = (since, *before, wanted.mode, wanted.limit + 1)
    ids = (await people.account(db, wanted.player))[1] if wanted.player else None
    if wanted.word:
        async with db.acquire() as connection, connection.transaction():
            # The planner takes splitting each match's words for free, and would rather read them all.
            await connection.execute("SET LOCAL enable_seqscan = off")
            rows = await connection.fetch(_BY_WORD, *page, ids, fold(wanted.word))
    elif ids:
        rows = await db.fetch(_BY_PLAYER, *page, ids)
    else:
        rows = await db.fetch(_BY_DATE, *page)

    shown = rows[: wanted.limit]
    players = await people.named(db, (row[seat] for row in shown for seat in ("seat_0", "seat_1")))
    following = cursors.make(*shown[-1][:2]) if len(rows) > len(shown) else None
    return MatchPage([_summary(row, players) for row in shown], following)


def _summary(row: Record, players: Mapping[str, Player]) -> MatchSummary:
    finished = row["reason"] is not None
    return MatchSummary(
        id=row["match_id"],
        mode=row["mode"],
        bot=row["bot"],
        players=(players[row["seat_0"]], players[row["seat_1"]]),
        started_at=row["started_at"],
        ended_at=row["ended_at"],
        turns=row["turns"],
        words=row["word_count"],
        score=(row["score_0"], row["score_1"]) if finished else None,
        result=Result(row["winner"], row["reason"]) if finished else None,
        voided=row["voided"],
    )
