"""Places in a list, as text that a client hands back."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from uuid import UUID

from qorgan_contracts.problems import Problem

EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
LATEST = datetime(9999, 1, 1, tzinfo=UTC)
NO_MATCH = str(UUID(int=0))
_TICK = timedelta(microseconds=1)


def bad_cursor() -> Problem:
    return Problem(400, "bad_cursor", "That cursor is not one that this installation gave out.")


def make(at: datetime, key: object) -> str:
    return f"{(at - EARLIEST) // _TICK}_{key}"


def read[K](cursor: str, read_key: Callable[[str], K]) -> tuple[datetime, K]:
    try:
        ticks, key = cursor.split("_")
        return EARLIEST + int(ticks) * _TICK, read_key(key)
    except ValueError, OverflowError:
        raise bad_cursor() from None


def match_id(text: str) -> str:
    return str(UUID(text))


def span(since: datetime | None, until: datetime | None) -> tuple[datetime, datetime]:
    """A time with no zone is in UTC."""
    first, last = (
        min(max(at if at.tzinfo else at.replace(tzinfo=UTC), EARLIEST), LATEST)
        for at in (since or EARLIEST, until or LATEST)
    )
    if first > last:
        raise Problem(400, "invalid_request", "`since` is later than `until`.")
    return first, last
