"""The ledger and the standings in Postgres. Whoever writes holds the consumer's row."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence

from qorgan_rating.ledger import Entry
from qorgan_rating.standing import UNRATED, Standing
from qorgan_runtime.database import Connection, Database, statements

SQL = statements("qorgan_rating", "store")
PAGE = 5000


async def standings(db: Database, players: Collection[str]) -> dict[str, Standing]:
    """Those with no rating are left out."""
    return {row[0]: Standing(*row[1:]) for row in await db.fetch(SQL["standings"], list(players))}


async def rated_players(db: Database) -> list[str]:
    return [row[0] for row in await db.fetch(SQL["rated_players"])]


async def standing_before(db: Database, player: str, position: int) -> Standing:
    row = await db.fetchval(SQL["standing_before"], player, position)
    return Standing(*row) if row else UNRATED


async def save_standings(db: Connection, changed: Mapping[str, Standing]) -> None:
    await db.execute(SQL["save_standings"], list(changed), *zip(*changed.values(), strict=True))


async def counted(db: Database, matches: Collection[str]) -> dict[str, int]:
    """The positions of those matches that count towards ratings now."""
    return {row[0]: row[1] for row in await db.fetch(SQL["counted"], list(matches))}


async def entries(db: Database, after: int, until: int) -> list[Entry]:
    """Their standings are left as rows, which compare and unpack like a `Standing`: most are never used."""
    return [Entry._make(row) for row in await db.fetch(SQL["entries"], after, until)]


async def pages(db: Database, after: int) -> AsyncIterator[list[Entry]]:
    for first in range(after, await db.fetchval(SQL["last_position"]), PAGE):
        yield await entries(db, first, first + PAGE)


async def append(db: Connection, new: Sequence[Entry]) -> None:
    if new:
        await db.copy_records_to_table("ledger", schema_name="rating", records=[entry[:-1] for entry in new])


async def revise(db: Connection, changed: Sequence[Entry]) -> None:
    if changed:
        await db.execute(SQL["revise"], [(entry.position, *entry[4:]) for entry in changed])


async def allow_long_work(db: Connection) -> None:
    await db.execute(SQL["allow_long_work"])
