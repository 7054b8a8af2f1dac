import httpx
import pytest

from qorgan_contracts.operations import SERVICES
from qorgan_contracts.players import AddOperator
from tests.conftest import BOT_TOKEN
from tests.support.dead_end import dead_end


@pytest.fixture
async def start_all(start):
    """`await start_all("gateway", "players")` gives an HTTP client and an operator's token. Default: all."""
    with dead_end() as telegram:
        async with httpx.AsyncClient(timeout=30) as http:

            async def start_services(*names, **changes):
                changes |= {"telegram_bot_token": BOT_TOKEN, "telegram_api_url": telegram}
                replicas = {name: await start(name, **changes) for name in names or SERVICES}
                http.base_url = replicas["gateway"].url
                return http, await replicas["gateway"].bus.ask(AddOperator("desk", None, "test"))

            yield start_services
