"""Applies a page of a feed so that one bad item holds up no other."""

from collections.abc import Awaitable, Callable

from qorgan_contracts.channels import Feed
from qorgan_runtime.bus import decoder
from qorgan_runtime.database import DATABASE_AWAY, Connection
from qorgan_runtime.feeds import Numbered


async def apply_by_halves[T, R](
    db: Connection,
    feed: Feed[T],
    page: list[tuple[int, str]],
    apply: Callable[[Connection, list[Numbered[T]]], Awaitable[R]],
    set_aside: Callable[[int, Exception], Awaitable[None]],
) -> list[R]:
    """Halves a page that fails until the item at fault is alone. Returns what each applied part returned."""
    decode = decoder(feed.type)
    try:
        async with db.transaction():
            return [await apply(db, [Numbered(position, decode(text)) for position, text in page])]
    except DATABASE_AWAY:
        raise
    except Exception as error:
        if len(page) == 1:
            await set_aside(page[0][0], error)
            return []
    half = len(page) // 2
    first = await apply_by_halves(db, feed, page[:half], apply, set_aside)
    return first + await apply_by_halves(db, feed, page[half:], apply, set_aside)
