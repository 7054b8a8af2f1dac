"""Applies the feed of endings to the ledger."""

import asyncio
import time
from contextlib import nullcontext, suppress
from functools import partial

import msgspec
from prometheus_client import Counter, Histogram

from qorgan_contracts.matches import ENDINGS, Ending
from qorgan_contracts.rating import RatingChanged
from qorgan_rating import generation, log_reader, store
from qorgan_rating.ledger import change_of, enter, finish_of, outcome_of
from qorgan_runtime import feeds, telemetry
from qorgan_runtime.bus import decoder
from qorgan_runtime.consumer import AfterCommit, Consumer
from qorgan_runtime.database import Connection
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.ratings import CONSUMER
from qorgan_runtime.service import Service

VOIDS_QUIET_SECONDS = 0.25
"""Voids that follow each other this closely share one recomputation."""
VOIDS_GATHER_SECONDS = 3.0

RATED = Counter("qorgan_rating_matches", "Matches rated.")
VOID_SECONDS = Histogram(
    "qorgan_rating_void_seconds", "Time to recompute after voids.", buckets=(0.01, 0.1, 1, 10, 60, 300)
)


async def start(service: Service) -> None:
    def telling(changes: list[RatingChanged]) -> AfterCommit | None:
        return partial(generation.tell, service.bus, changes) if changes else None

    async def apply(db: Connection, page: list[Numbered[Ending]]) -> AfterCommit | None:
        changes = await _rate(db, page)
        if voided := {numbered.item.match for numbered in page if _is_rated_void(numbered.item)}:
            voided |= await _voids_that_follow(db, page[-1].position)
            with VOID_SECONDS.time():
                changes += await generation.void(db, voided)
        return telling(changes)

    async def apply_late(db: Connection, page: list[Numbered[Ending]]) -> AfterCommit | None:
        """The match may have been voided, or rated by a rebuild, while it was set aside."""
        changes = await generation.void(db, [n.item.match for n in page if n.item.voided])
        for finish in (await log_reader.finishes(db, page)).finishes:
            if not await store.entries(db, finish.position - 1, finish.position):
                changes += await generation.insert_late(db, finish)
        return telling(changes)

    await Consumer(service, CONSUMER, ENDINGS, apply, apply_late).start()


async def _rate(db: Connection, page: list[Numbered[Ending]]) -> list[RatingChanged]:
    """Four statements, however long the page."""
    due = [
        (finish, numbered.item.trace)
        for numbered in page
        if (finish := finish_of(numbered.position, outcome_of(numbered.item), numbered.item.at))
    ]
    if not due:
        return []
    standings = await store.standings(db, {seat for f, _ in due for seat in (f.seat_0, f.seat_1)})
    entries = []
    changes: list[RatingChanged] = []
    for finish, trace in due:
        with telemetry.span("rate match", trace) if trace else nullcontext():
            entry = enter(standings, finish)
        entries.append(entry)
        changes += (
            change_of(entry.seat_0, "match", entry.match, entry.at, entry.before_0, entry.after_0),
            change_of(entry.seat_1, "match", entry.match, entry.at, entry.before_1, entry.after_1),
        )
    await store.append(db, entries)
    await generation.save(db, standings, changes)
    RATED.inc(len(entries))
    return changes


def _is_rated_void(ending: Ending) -> bool:
    return ending.voided and ending.mode == "rated" and ending.result is not None


async def _voids_that_follow(db: Connection, position: int) -> set[str]:
    """Reads ahead until voids stop coming. When their own turn comes, they find nothing left to do."""
    voided: set[str] = set()
    give_up = time.monotonic() + VOIDS_GATHER_SECONDS
    while time.monotonic() < give_up:
        await asyncio.sleep(VOIDS_QUIET_SECONDS)
        known = len(voided)
        while time.monotonic() < give_up and (page := await feeds.read_payloads(db, ENDINGS, position)):
            position = page[-1][0]
            for _, payload in page:
                with suppress(msgspec.DecodeError):
                    if (ending := decoder(Ending)(payload)).voided:
                        voided.add(ending.match)
            if len(page) < feeds.PAGE:
                break
        if len(voided) == known:
            break
    return voided
