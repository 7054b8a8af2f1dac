"""The transaction in which accounts change."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from qorgan_contracts.players import ACCOUNT_CHANGES, AccountChange
from qorgan_runtime import feeds
from qorgan_runtime.database import Connection
from qorgan_runtime.service import Service


@asynccontextmanager
async def changing(service: Service) -> AsyncIterator[tuple[Connection, set[str]]]:
    """Players added to the set go to the feed in the same commit, and gateways recheck their sockets."""
    changed: set[str] = set()
    async with service.db.acquire() as db, db.transaction():
        yield db, changed
        if changed:
            await feeds.append(db, ACCOUNT_CHANGES, [AccountChange(player) for player in sorted(changed)])
    if changed:
        await feeds.wake(service.bus, ACCOUNT_CHANGES)
