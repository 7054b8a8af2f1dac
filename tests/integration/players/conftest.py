from contextlib import AsyncExitStack

import pytest

from qorgan_client import Client
from qorgan_players.telegram import lookout, speaker
from tests.support.telegram import launch_data
from tests.support.telegram_server import TelegramServer


@pytest.fixture(autouse=True)
def quick_bot(monkeypatch):
    monkeypatch.setattr(lookout, "LOOK_SECONDS", 0.05)
    monkeypatch.setattr(lookout, "SECOND_LOOK_SECONDS", 0.2)
    for name in ("ROUND_SECONDS", "RETRY_SECONDS", "LEASE_RENEWAL_SECONDS"):
        monkeypatch.setattr(speaker, name, 0.1)


@pytest.fixture
async def telegram():
    async with TelegramServer().running() as server:
        yield server


@pytest.fixture
async def players(telegram, start):
    return await start("players", **telegram.settings)


@pytest.fixture
async def gateway(start):
    return await start("gateway")


@pytest.fixture
async def client(gateway):
    """`await client()` has no token, `client(token=…)` has that one, and `client(7)` is Telegram user 7."""
    async with AsyncExitStack() as clients:

        async def new_client(telegram_id=None, name="Ойыншы", token=""):
            made = await clients.enter_async_context(Client(gateway.url, token))
            if telegram_id:
                await made.sign_in_with_telegram(launch_data(telegram_id, name))
            return made

        yield new_client
