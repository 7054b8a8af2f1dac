"""Too slow for `make test`: `make check-deploy` runs it."""

import asyncio
from contextlib import ExitStack
from itertools import cycle

import httpx
import pytest

from qorgan_client import Client, Problem
from qorgan_client.board import best_cells
from qorgan_contracts.operations import SERVICES
from qorgan_lexicon.shipped import shipped_lexicon
from tests.deploy.compose import Container, compose_services, nats_cluster, new_secrets
from tests.support.servers import create_database
from tests.support.table import new_id
from tests.support.waiting import eventually


class Pair:
    """Two guests who play match after match, going to the other gateway when one does not answer."""

    def __init__(self, urls, words):
        self.clients, self.words, self.moves, self.told = [Client(url) for url in urls], words, 0, {}

    async def insist(self, token, call):
        async with asyncio.timeout(30):
            for client in cycle(self.clients):
                client.token = token
                try:
                    return await call(client)
                except httpx.TransportError:
                    pass
                except Problem as problem:
                    if problem.code != "unavailable":
                        raise
                await asyncio.sleep(0.05)
        return None

    async def play(self):
        async def sign_in(client):
            return (await client.sign_in_as_guest()).id, client.token

        tokens = dict([await self.insist("", sign_in) for _ in range(2)])
        host, friend = tokens.values()
        while True:
            code = (await self.insist(host, lambda client: client.invite(60))).code
            while not (match := await self.insist(friend, lambda client, code=code: client.accept(code))):
                await self.insist(host, lambda client: client.send("GET", "/me"))
            words = [word for word in self.words if set(word) <= set(match.letters)][::5]
            while match.result is None:
                match = await self._move(
                    match, tokens[match.players[match.to_move].id], best_cells(match, words)
                )

    async def _move(self, match, token, cells):
        command = new_id()
        after = await self.insist(
            token, lambda c: c.play(match, cells, command) if cells else c.pass_turn(match, command)
        )
        self.told[match.id], self.moves = after, self.moves + 1
        await asyncio.sleep(0.1)
        return after


@pytest.mark.timeout(600)
async def test_play_goes_on_through_lost_nats_nodes_and_a_rolling_restart(postgres_url, tmp_path):
    secrets = new_secrets()
    definitions = compose_services(secrets)
    nodes, nats_urls = nats_cluster(secrets["NATS_TOKEN"])
    addresses = {"QORGAN_DATABASE_URL": await create_database(postgres_url), "QORGAN_NATS_URL": nats_urls}
    containers = [
        Container(name, definitions[name], addresses, tmp_path) for name in SERVICES for _ in range(2)
    ]

    with ExitStack() as running:
        migration = Container("migrate", definitions["migrate"], addresses, tmp_path)
        migration.start()
        assert migration.process.wait() == 0
        for child in (*nodes, *containers):
            child.start()
            running.callback(child.stop)
        await eventually(lambda: all(container.is_ready() for container in containers), 120)

        words = [word for word in shipped_lexicon().words() if len(word) <= 6]
        pairs = [Pair([c.url for c in containers if c.name == "gateway"], words) for _ in range(4)]
        playing = [asyncio.create_task(pair.play()) for pair in pairs]

        async def everyone_moves_again():
            before = [pair.moves for pair in pairs]

            def moved():
                assert not any(task.done() and not task.result() for task in playing)
                return all(pair.moves > moves + 2 for pair, moves in zip(pairs, before, strict=True))

            await eventually(moved)

        for node in nodes:
            await everyone_moves_again()
            node.process.kill()
            await everyone_moves_again()
            node.start()
        for container in containers:
            await asyncio.to_thread(container.stop)
            assert container.process.returncode == 0, f"{container.name} did not stop gracefully"
            container.start()
            await eventually(lambda container=container: asyncio.to_thread(container.is_ready), 60)
            await everyone_moves_again()

        for task in playing:
            task.cancel()
        await asyncio.wait(playing)
        for pair in pairs:
            for told in pair.told.values():
                entries = await pair.clients[0].events(told.id)
                assert entries[told.seq - 1].hash == told.hash
                assert len({entry.id for entry in entries if entry.id}) == sum(
                    bool(entry.id) for entry in entries
                )
            for client in pair.clients:
                await client.close()
        print(f"{sum(pair.moves for pair in pairs)} moves in {sum(len(pair.told) for pair in pairs)} matches")
