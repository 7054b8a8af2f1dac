"""Finding matches, a player's record, and pairs who look like farmers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import get_args

from asyncpg import Record

from qorgan_analytics import cursors
from qorgan_contracts.analytics import (
    FarmingPair,
    FarmingPairs,
    FindFarming,
    GetRecord,
    MatchPage,
    MatchSummary,
    Outcomes,
    PlayerRecord,
    SearchMatches,
)
from qorgan_contracts.matches import Result
from qorgan_contracts.players import Player
from qorgan_contracts.problems import Problem
from qorgan_contracts.scalars import Level, Mode
from qorgan_rules.alphabet import fold
from qorgan_runtime import directory
from qorgan_runtime.database import Database, Pool, statements

SQL = statements("qorgan_analytics", "search")
_BY_DATE, _BY_PLAYER, _BY_WORD = (SQL[name].format(**SQL) for name in ("by_date", "by_player", "by_word"))
MOST_PAIRS = 50


async def search(db: Pool, wanted: SearchMatches) -> MatchPage:
    since, until = cursors.span(wanted.since, wanted.until)
    before = (until, cursors.NO_MATCH)
    if wanted.cursor:
        before = min(before, cursors.read(wanted.cursor, cursors.match_id))
    page = (since, *before, wanted.mode, wanted.limit + 1)
    ids = (await _account(db, wanted.player))[1] if wanted.player else None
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
    players = await _players(db, (row[seat] for row in shown for seat in ("seat_0", "seat_1")))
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


async def record(db: Database, request: GetRecord) -> PlayerRecord:
    player, ids = await _account(db, request.player)
    tally: dict[str | None, Counter[str]] = {
        key: Counter() for key in (None, *get_args(Mode), *get_args(Level))
    }
    for mode, bot, outcome, count in await db.fetch(SQL["record"], ids):
        for key in {None, mode, bot}:
            tally[key][outcome] += count
    return PlayerRecord(
        player,
        total=outcomes(tally[None]),
        modes={mode: outcomes(tally[mode]) for mode in get_args(Mode)},
        bots={level: outcomes(tally[level]) for level in get_args(Level)},
    )


def outcomes(counts: Mapping[str, int]) -> Outcomes:
    return Outcomes(played=sum(counts.values()), **counts)


async def farming(db: Database, _: FindFarming) -> FarmingPairs:
    rows = await db.fetch(SQL["farming"], MOST_PAIRS)
    players = await _players(db, (player for row in rows for player in row[:2]))
    return FarmingPairs(
        [
            FarmingPair((players[first], players[second]), matches, (first_wins, second_wins), *latest)
            for first, second, matches, first_wins, second_wins, *latest in rows
        ]
    )


async def _account(db: Database, player: str) -> tuple[Player, list[str]]:
    """The account that an id belongs to, and every id under which it has played."""
    account = await directory.account(db, player)
    if account is None:
        raise Problem(404, "not_found", "There is no such player.")
    return Player(account.id, account.name), [account.id, *account.aliases]


async def _players(db: Database, ids: Iterable[str]) -> dict[str, Player]:
    unknown = {player: Player(player, "") for player in ids}
    accounts = await directory.accounts(db, list(unknown))
    return unknown | {player: Player(account.id, account.name) for player, account in accounts.items()}
