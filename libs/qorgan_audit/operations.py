"""The services' health, set-aside items, and the record of what operators did."""

from qorgan_contracts.health import ReportHealth
from qorgan_contracts.operations import (
    SERVICES,
    Action,
    Actions,
    Health,
    Retried,
    RetryBody,
    SetAside,
    SetAsideItem,
)
from qorgan_contracts.problems import Problem
from qorgan_runtime.actions import record_action
from qorgan_runtime.consumer import ask_for_retry, lags
from qorgan_runtime.database import Database, Pool, statements
from qorgan_runtime.service import Service

SQL = statements("qorgan_audit", "operations")

MOST_ITEMS_SHOWN = 100
_ANSWER_SECONDS = 0.15
_SLOW_ANSWER_SECONDS = 1.5


async def health(service: Service) -> Health:
    """A service that seems down is asked again, with more patience."""
    for seconds in (_ANSWER_SECONDS, _SLOW_ANSWER_SECONDS):
        replicas = await service.bus.ask_all(ReportHealth(), seconds)
        down = sorted(set(SERVICES) - {replica.service for replica in replicas if replica.ready})
        if not down:
            break
    replicas.sort(key=lambda replica: (replica.service, replica.replica))
    return Health(replicas, down, await lags(service.db))


async def set_aside(db: Database) -> SetAside:
    rows = await db.fetch(SQL["set_aside"], MOST_ITEMS_SHOWN)
    items = []
    for consumer, feed, position, at, error, retrying, _ in rows:
        payload = await db.fetchval(f"SELECT payload FROM {feed} WHERE position = $1", position)
        items.append(SetAsideItem(consumer, feed, position, at, error, retrying, payload or ""))
    return SetAside(items, rows[0]["total"] if rows else 0)


async def retry(pool: Pool, body: RetryBody, operator: str) -> Retried:
    """The consumer takes the items up within a second."""
    consumer, position = body.consumer, body.position
    async with pool.acquire() as db, db.transaction():
        items = await ask_for_retry(db, consumer, position)
        if not items:
            raise Problem(404, "not_found", "No such item is set aside.")
        target = consumer if position is None else f"{consumer}/{position}"
        await record_action(db, operator, "retry_set_aside", target, body.reason)
    return Retried(items)


async def actions(
    db: Database, operator: str | None, target: str | None, before: int | None, limit: int
) -> Actions:
    """Newest first."""
    found = [Action(*row) for row in await db.fetch(SQL["actions"], operator, target, before, limit + 1)]
    return Actions(found[:limit], found[limit - 1].id if len(found) > limit else None)
