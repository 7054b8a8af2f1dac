import asyncio

import pytest

from qorgan_analytics import service as wiring
from qorgan_contracts.commands import Void
from qorgan_contracts.players import CreateTestAccount
from qorgan_runtime.courier import Courier
from tests.support.history import store_history
from tests.support.table import new_id


@pytest.fixture
async def analytics(start, monkeypatch):
    monkeypatch.setattr(wiring, "REST_SECONDS", 0)
    return await start("analytics")


@pytest.fixture
async def people(start, tester):
    """Three players, and the services that a match between them needs."""
    await asyncio.gather(start("match"), start("players"))
    return [(await tester.bus.ask(CreateTestAccount(name))).player for name in ("Алма", "Бота", "Дана")]


@pytest.fixture
def store(tester, settings):
    return lambda matches, **options: store_history(tester.db, settings.signing_key, matches, **options)


@pytest.fixture
async def void(tester):
    courier = Courier(tester)
    await courier.start()
    return lambda match: courier.send(Void(new_id(), match, "tester", "a test"))
