"""A player's rating history, and the preview of a void."""

import asyncio
import heapq

from qorgan_contracts.rating import (
    HistoryEntry,
    PreviewVoid,
    RatingHistory,
    RatingMove,
    ReadRatingHistory,
    VoidEffect,
)
from qorgan_rating import store
from qorgan_rating.ledger import Ripple
from qorgan_rating.standing import UNRATED
from qorgan_runtime import directory
from qorgan_runtime.database import Pool
from qorgan_runtime.ratings import as_rating

MOST_MOVES_SHOWN = 200
_NEWEST = (2**63 - 1, 0)


class Handlers:
    def __init__(self, db: Pool) -> None:
        self._db = db
        # A preview can hold its connection for long, and rating needs the others.
        self._previewing = asyncio.Lock()

    async def history(self, request: ReadRatingHistory) -> RatingHistory:
        before = map(int, request.cursor.split("-")) if request.cursor else _NEWEST
        rows = await self._db.fetch(store.SQL["history"], request.player, *before, request.limit + 1)
        page = rows[: request.limit]
        ids = [row["opponent"] for row in page if row["opponent"]]
        opponents = dict(zip(ids, await directory.players(self._db, ids), strict=True))
        entries = [
            HistoryEntry(
                cause=row["cause"],
                match=row["match_id"],
                at=row["at"],
                before=row["before"],
                after=row["after"],
                change=row["after"] - row["before"],
                opponent=opponents.get(row["opponent"]),
                outcome=row["outcome"],
                voided=row["voided"],
            )
            for row in page
        ]
        more = len(rows) > len(page)
        return RatingHistory(entries, f"{page[-1]['position']}-{page[-1]['generation']}" if more else None)

    async def preview_void(self, request: PreviewVoid) -> VoidEffect:
        async with (
            self._previewing,
            self._db.acquire() as db,
            db.transaction(isolation="repeatable_read", readonly=True),
        ):
            counted = await store.counted(db, request.matches)
            ripple = Ripple(counted)
            if counted:
                async for page in store.pages(db, min(counted.values()) - 1):
                    for entry in page:
                        ripple.revise(entry)
            new = ripple.standings
            old = dict.fromkeys(new, UNRATED) | await store.standings(db, new)
        change = {
            player: new[player].value - old[player].value for player in new if new[player] != old[player]
        }
        shown = heapq.nlargest(MOST_MOVES_SHOWN, change, lambda p: (p in ripple.seated, abs(change[p])))
        moves = [
            RatingMove(player, as_rating(old[p]), as_rating(new[p]), change[p], p in ripple.seated)
            for p, player in zip(shown, await directory.players(self._db, shown), strict=True)
        ]
        return VoidEffect(len(counted), ripple.rated_again, len(change), moves)
