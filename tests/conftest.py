"""Two ways to run the product: chosen services inside the test (`start`), or all of `qorgan up` (`stack`)."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from qorgan_cli.services import PACKAGES, wire_of
from qorgan_client import Client
from qorgan_runtime.lifecycle import running
from qorgan_runtime.settings import Settings
from tests.support.dead_end import dead_end
from tests.support.replicas import own_settings, replicas_of
from tests.support.servers import create_database, database_name, nats_server, postgres_server
from tests.support.stack import Stack

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")

BOT_TOKEN = "42:TEST"


@pytest.fixture(scope="session")
def postgres_url():
    with postgres_server() as url:
        yield url


@pytest.fixture(scope="session")
def nats_url():
    with nats_server() as url:
        yield url


@pytest.fixture(scope="session")
def template(postgres_url, nats_url):
    """The name of a migrated database with the shipped lexicon."""

    async def prepare():
        url = await create_database(postgres_url)
        async with running(
            "lexicon", Settings(database_url=url, nats_url=nats_url), wire_of("lexicon"), PACKAGES
        ):
            return database_name(url)

    return asyncio.run(prepare())


@pytest.fixture
async def settings(postgres_url, nats_url, template):
    """With a database of the test's own."""
    async with own_settings(postgres_url, nats_url, template) as own:
        yield own


@pytest.fixture
async def start(settings):
    """`await start("match", turn_seconds=2)` runs one replica here. `await replica.shut_down()` stops it.

    A gateway gets a free port, and its address as `url`.
    """
    async with replicas_of(settings) as start_replica:
        yield start_replica


@pytest.fixture
async def tester(start):
    """A service that does nothing, for its database and bus."""
    return await start("tester", lambda _: asyncio.sleep(0))


@pytest.fixture(scope="session")
def stack(postgres_url, template, tmp_path_factory):
    """Shared by the whole run: make your own players, and kill nothing."""
    database_url = asyncio.run(create_database(postgres_url, template))
    with (
        nats_server() as nats,
        dead_end() as telegram,
        Stack(
            tmp_path_factory.mktemp("stack") / "data",
            database_url=database_url,
            nats_url=nats,
            telegram_bot_token=BOT_TOKEN,
            telegram_api_url=telegram,
        ) as running_stack,
    ):
        yield running_stack


@pytest.fixture(scope="session")
def words(stack):
    """The playable words, less the offensive ones: boards are random, and a review hides such a word."""
    return stack.playable_words(but_not="offensive")


@pytest.fixture
async def guest():
    """`await guest(url)` is a client signed in as a new guest."""
    async with AsyncExitStack() as clients:

        async def new_guest(url):
            client = await clients.enter_async_context(Client(url))
            await client.sign_in_as_guest()
            return client

        yield new_guest
