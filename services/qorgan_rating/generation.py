"""A new generation of the ledger. It is written in one transaction, so readers see all of it at once."""

from collections.abc import Collection, Mapping

from prometheus_client import Counter

from qorgan_contracts.rating import RATING_CHANGES, Cause, RatingChanged
from qorgan_rating import store
from qorgan_rating.ledger import Finish, Ripple, change_of, enter
from qorgan_rating.standing import UNRATED, Standing
from qorgan_runtime import feeds
from qorgan_runtime.bus import Bus
from qorgan_runtime.database import Connection

GENERATIONS = Counter("qorgan_rating_generations", "Recomputations of the ledger.", ["cause"])
_PLAYERS_A_STEP = 10_000
_LONGEST_STATEMENT_SECONDS = 300


async def void(db: Connection, matches: Collection[str]) -> list[RatingChanged]:
    """Rates again as if the matches had never been played. Those that do not count now change nothing."""
    counted = await store.counted(db, matches)
    if not counted:
        return []
    return await _spread(db, "void", Ripple(counted), min(counted.values()) - 1)


async def insert_late(db: Connection, finish: Finish) -> list[RatingChanged]:
    """Rates a match in its proper place, after later ones have been rated without it."""
    ripple = Ripple()
    for player in (finish.seat_0, finish.seat_1):
        ripple.standings[player] = await store.standing_before(db, player, finish.position)
        ripple.reached_by[player] = finish.match
    await store.append(db, [enter(ripple.standings, finish)])
    return await _spread(db, "late", ripple, finish.position)


async def _spread(db: Connection, cause: Cause, ripple: Ripple, after: int) -> list[RatingChanged]:
    await store.allow_long_work(db)
    async for page in store.pages(db, after):
        await store.revise(db, [revised for entry in page if (revised := ripple.revise(entry))])
    return await switch(db, cause, ripple.standings, ripple.reached_by, ripple.seated)


async def switch(
    db: Connection,
    cause: Cause,
    standings: Mapping[str, Standing],
    reached_by: Mapping[str, str],
    seated: Collection[str] = (),
) -> list[RatingChanged]:
    """Gives the players their new standings, and their histories the corrections that lead there."""
    [(generation, at)] = await db.fetch(store.SQL["new_generation"], cause)
    players, changes = list(standings), []
    await db.execute(
        store.SQL["correct"],
        generation,
        UNRATED.value,
        players,
        [standings[player].value for player in players],
        [reached_by.get(player) for player in players],
        [player in seated for player in players],
        timeout=_LONGEST_STATEMENT_SECONDS,
    )
    for first in range(0, len(players), _PLAYERS_A_STEP):
        step = players[first : first + _PLAYERS_A_STEP]
        old = await store.standings(db, step)
        moved = {p: standings[p] for p in step if standings[p] != old.get(p, UNRATED)}
        told = [change_of(p, cause, reached_by.get(p), at, old.get(p, UNRATED), moved[p]) for p in moved]
        await save(db, moved, told)
        changes += told
    GENERATIONS.labels(cause).inc()
    return changes


async def save(db: Connection, standings: Mapping[str, Standing], changes: list[RatingChanged]) -> None:
    if changes:
        await store.save_standings(db, standings)
        await feeds.append(db, RATING_CHANGES, changes)


async def tell(bus: Bus, changes: list[RatingChanged]) -> None:
    """After the commit."""
    await feeds.wake(bus, RATING_CHANGES)
    await bus.notify((change.player, change) for change in changes)
