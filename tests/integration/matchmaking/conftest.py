"""Matchmaking and the services around it, inside the test."""

from contextlib import AsyncExitStack

import pytest

from qorgan_client import Client
from qorgan_contracts.players import CreateTestAccount
from qorgan_gateway.callers import Callers
from tests.conftest import BOT_TOKEN
from tests.support.dead_end import dead_end


class Hall:
    def __init__(self, start, clients, telegram):
        self.start, self._clients, self._telegram = start, clients, telegram
        self.callers = None

    async def open(self, replicas=1, **settings):
        self.match = await self.start("match")
        await self.start("players", telegram_bot_token=BOT_TOKEN, telegram_api_url=self._telegram)
        self.replicas = [await self.start("matchmaking", **settings) for _ in range(replicas)]
        self.gateway = await self.start("gateway")
        self.db, self.bus = self.gateway.db, self.gateway.bus
        return self

    async def client(self, token=""):
        return await self._clients.enter_async_context(Client(self.gateway.url, token))

    async def guests(self, count):
        guests = [await self.client() for _ in range(count)]
        for guest in guests:
            await guest.sign_in_as_guest()
        return guests

    async def members(self, count):
        """Players who may join the queue."""
        members = []
        for number in range(count):
            session = await self.bus.ask(CreateTestAccount(f"Ойыншы {number}"))
            members.append(await self.client())
            members[-1].use(session)
        return members

    def goes_quiet(self, client):
        """As if their last request had been more than 15 s ago."""
        del self.callers._last_request[client.player.id]

    async def count(self, table):
        return await self.db.fetchval(f"SELECT count(*) FROM {table}")

    async def backdate(self, table, column, seconds):
        """Lets time pass for the rows of a table, in a transaction that takes turns with the service's."""
        update = f"UPDATE matchmaking.{table} SET {column} = {column} - interval '{seconds} s'"
        await self.db.execute(f"SELECT matchmaking.lock(); {update}")


@pytest.fixture
async def closed_hall(start, monkeypatch):
    async with AsyncExitStack() as clients:
        hall = Hall(start, clients, clients.enter_context(dead_end()))

        def callers(db):
            hall.callers = Callers(db)
            return hall.callers

        monkeypatch.setattr("qorgan_gateway.gateway.Callers", callers)
        yield hall


@pytest.fixture
async def hall(closed_hall):
    return await closed_hall.open()


@pytest.fixture
async def racing_hall(closed_hall):
    return await closed_hall.open(replicas=2)
