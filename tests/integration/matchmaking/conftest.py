"""Two matchmaking replicas and the services around them. A module's tests share them, to save starting."""

import asyncio
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from qorgan_client import Client
from qorgan_contracts.players import CreateTestAccount
from qorgan_gateway.callers import Callers
from tests.conftest import BOT_TOKEN
from tests.support.dead_end import dead_end
from tests.support.replicas import own_settings, replicas_of

for_the_module = pytest_asyncio.fixture(scope="module", loop_scope="module")


@for_the_module
async def settings(postgres_url, nats_url, template):
    async with own_settings(postgres_url, nats_url, template) as own:
        yield own


@for_the_module
async def start(settings):
    async with replicas_of(settings) as start_replica:
        yield start_replica


class Hall:
    def __init__(self, start):
        self.start, self.replicas, self.clients = start, [], AsyncExitStack()

    async def restart(self, replicas=1, **settings):
        await asyncio.gather(*(replica.shut_down() for replica in self.replicas))
        self.replicas = [await self.start("matchmaking", **settings) for _ in range(replicas)]

    def make_callers(self, service, db):
        self._callers = Callers(service, db)
        return self._callers

    def goes_quiet(self, client):
        """As if their last request had been more than 15 s ago."""
        del self._callers._last_request[client.player.id]

    async def client(self, token=""):
        return await self.clients.enter_async_context(Client(self.gateway.url, token))

    async def guests(self, count):
        guests = [await self.client() for _ in range(count)]
        for guest in guests:
            await guest.sign_in_as_guest()
        return guests

    async def members(self, count, simulated=False):
        """Players who may join the queue."""
        members = [await self.client() for _ in range(count)]
        for number, member in enumerate(members):
            member.use(await self.bus.ask(CreateTestAccount(f"Ойыншы {number}", simulated)))
        return members

    async def count(self, table):
        return await self.db.fetchval(f"SELECT count(*) FROM {table}")

    async def backdate(self, table, column, seconds):
        """Lets time pass for the rows of a table."""
        update = f"UPDATE matchmaking.{table} SET {column} = {column} - interval '{seconds} s'"
        await self.db.execute(f"SELECT matchmaking.lock(); {update}")


@for_the_module
async def shared_hall(start):
    hall = Hall(start)
    with dead_end() as telegram, pytest.MonkeyPatch.context() as patch:
        patch.setattr("qorgan_gateway.gateway.Callers", hall.make_callers)
        hall.match = await start("match")
        await start("players", telegram_bot_token=BOT_TOKEN, telegram_api_url=telegram)
        hall.gateway = await start("gateway")
        hall.db, hall.bus = hall.gateway.db, hall.gateway.bus
        yield hall


@pytest_asyncio.fixture(loop_scope="module")
async def hall(shared_hall):
    """With no tickets, invitations or open matches, and two replicas on default settings."""
    if len(shared_hall.replicas) != 2:
        await shared_hall.restart(replicas=2)
    await shared_hall.db.execute(
        """SELECT matchmaking.lock(); DELETE FROM matchmaking.tickets; DELETE FROM matchmaking.invites;
        DELETE FROM match.open_matches"""
    )
    async with shared_hall.clients:
        yield shared_hall
