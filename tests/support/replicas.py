"""Services inside the test's own process."""

import secrets
import socket
from contextlib import AsyncExitStack, asynccontextmanager

from msgspec.structs import replace

from qorgan_cli.services import PACKAGES, wire_of
from qorgan_runtime.lifecycle import running
from qorgan_runtime.settings import Settings
from tests.support.servers import create_database, database_name, execute


@asynccontextmanager
async def own_settings(postgres_url, nats_url, template):
    url = await create_database(postgres_url, template)
    yield Settings(database_url=url, nats_url=nats_url, signing_key=secrets.token_hex(32), rate_limits="off")
    await execute(postgres_url, f"DROP DATABASE {database_name(url)} WITH (FORCE)")


@asynccontextmanager
async def replicas_of(settings):
    async with AsyncExitStack() as everything:

        async def start_replica(name, wire=None, **changes):
            if name == "gateway":
                listener = socket.create_server(("127.0.0.1", 0))
                url = f"http://127.0.0.1:{listener.getsockname()[1]}"
                changes = {"listen_fd": listener.detach(), "public_url": url} | changes
            own = await everything.enter_async_context(AsyncExitStack())
            replica = await own.enter_async_context(
                running(name, replace(settings, **changes), wire or wire_of(name), PACKAGES)
            )
            replica.shut_down = own.aclose
            replica.url = url if name == "gateway" else None
            return replica

        yield start_replica
