"""Two replicas of every service under `qorgan up`, with a proxy before each of their private servers."""

import asyncio
import os
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

from qorgan_cli.launcher.nats import Nats
from qorgan_cli.launcher.postgres import Postgres
from qorgan_contracts.health import ReportHealth
from qorgan_contracts.operations import SERVICES
from qorgan_runtime.bus import Bus
from tests.chaos.proxies import nats_proxy, postgres_proxy
from tests.conftest import BOT_TOKEN
from tests.support.dead_end import lasting_dead_end
from tests.support.stack import Stack
from tests.support.waiting import eventually

REPLICAS = 2
SETTINGS = {"rate_limits": "off", "telegram_bot_token": BOT_TOKEN, "telegram_api_url": lasting_dead_end()}


class Rig:
    def __init__(self, folder):
        self.servers = {"postgres": Postgres(folder / "postgres"), "nats": Nats(folder)}
        self.bus, self._log = Bus(), folder / "servers.log"

    def start_server(self, name):
        """It inherits a file as its standard error: a recovering Postgres reports each caller."""
        ours = os.dup(2)
        with self._log.open("a") as log:
            os.dup2(log.fileno(), 2)
        try:
            self.servers[name].start()
        finally:
            os.dup2(ours, 2)
            os.close(ours)

    async def until_ready(self, *services):
        """Until each of the services has all its replicas, and they reach both servers."""
        wanted = Counter(dict.fromkeys(services, REPLICAS))

        def enough(replicas):
            return Counter(replica.service for replica in replicas if replica.ready) >= wanted

        async def ready():
            return self.bus.nats.is_connected and enough(await self.bus.ask_all(ReportHealth(), 1, enough))

        await eventually(ready, 150)


@asynccontextmanager
async def rigged(folder, seed, turn_seconds):
    async with AsyncExitStack() as stack:
        rig = Rig(folder)
        postgres, nats = rig.servers.values()
        stack.callback(postgres.remove_socket)
        for name, server in rig.servers.items():
            stack.callback(server.stop)
            rig.start_server(name)
        postgres.wait_until_ready()
        await rig.bus.connect(nats.url, "chaos")
        stack.push_async_callback(rig.bus.close)
        rig.postgres_proxy = await stack.enter_async_context(postgres_proxy(postgres.url))
        rig.nats_proxy = await stack.enter_async_context(nats_proxy(nats.url, seed))
        rig.stack = Stack(
            folder / "data",
            ",".join(f"{name}={REPLICAS}" for name in SERVICES),
            database_url=rig.postgres_proxy.url,
            nats_url=rig.nats_proxy.url,
            turn_seconds=turn_seconds,
            **SETTINGS,
        )
        # The proxies run in this loop, so nothing that needs them may block it.
        stack.push_async_callback(asyncio.to_thread, rig.stack.stop)
        await asyncio.to_thread(rig.stack.start)
        rig.variables = rig.stack.variables | {"QORGAN_DATABASE_URL": postgres.url}
        yield rig
