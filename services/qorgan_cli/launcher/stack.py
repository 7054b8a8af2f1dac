"""Starts everything, says when it is ready, restarts what dies and stops it all in order."""

import asyncio
import fcntl
import json
import os
import signal
import socket
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import click
import structlog

from qorgan_cli.launcher.child import Child
from qorgan_cli.launcher.files import signing_key, write_private
from qorgan_cli.launcher.nats import Nats
from qorgan_cli.launcher.postgres import Postgres
from qorgan_contracts.health import ReplicaHealth, ReportHealth
from qorgan_contracts.problems import Problem
from qorgan_runtime.bus import Bus
from qorgan_runtime.http import BACKLOG
from qorgan_runtime.settings import RUN_FILE, Settings

log = structlog.get_logger()

_RESTART_SECONDS = 1.0
"""The least time between two starts of one child."""


async def run_stack(
    given: Settings, data_dir: Path, address: tuple[str, int], replicas: dict[str, int]
) -> None:
    task = asyncio.current_task()
    assert task is not None
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)

    with ExitStack() as stack, suppress(asyncio.CancelledError):
        claim(data_dir, stack)
        listener = stack.enter_context(_listen(address))
        host = "127.0.0.1" if address[0] in ("0.0.0.0", "::") else address[0]
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        variables = {
            "QORGAN_SIGNING_KEY": given.signing_key or signing_key(data_dir),
            "QORGAN_PUBLIC_URL": os.environ.get("QORGAN_PUBLIC_URL") or url,
            "QORGAN_TRUSTED_KEYS": given.trusted_keys,
        }
        servers = _start_servers(given, data_dir, variables, stack)
        write_private(data_dir / RUN_FILE, json.dumps(variables, indent=2))
        stack.callback((data_dir / RUN_FILE).unlink, missing_ok=True)

        environment = {**os.environ, **variables, "QORGAN_DATA_DIR": str(data_dir), "QORGAN_HEALTH_PORT": ""}
        services = [
            _service(name, environment, listener) for name, count in replicas.items() for _ in range(count)
        ]
        stack.callback(_stop_together, services)
        for child in services:
            child.start()

        await _await_ready(variables["QORGAN_NATS_URL"], servers, services)
        click.echo(f"Qorgan is ready at {url}")
        prefix = "" if data_dir == Path(Settings().data_dir).resolve() else f"QORGAN_DATA_DIR={data_dir} "
        click.echo(f"For a link into the operator's console, run: {prefix}qorgan operator add NAME")
        await _keep_alive([*servers, *services])


def claim(data_dir: Path, stack: ExitStack) -> None:
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        fcntl.flock(stack.enter_context((data_dir / "lock").open("w")), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise Problem(409, "already_running", f"Another `qorgan up` is using {data_dir}.") from None


def _listen(address: tuple[str, int]) -> socket.socket:
    """We hold the port, so gateways share it, and connections wait while one restarts."""
    try:
        family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except OSError as error:
        raise Problem(409, "cannot_listen", f"{error.strerror}. Choose another --host or --port.") from None


def _start_servers(
    given: Settings, data_dir: Path, variables: dict[str, str], stack: ExitStack
) -> list[Child]:
    nats = None if given.nats_url else Nats(data_dir)
    postgres = None if given.database_url else Postgres(data_dir / "postgres", given.sql_port)
    variables["QORGAN_NATS_URL"] = nats.url if nats else given.required("nats_url")
    variables["QORGAN_DATABASE_URL"] = postgres.url if postgres else given.required("database_url")
    if postgres:
        stack.callback(postgres.remove_socket)
    servers: list[Child] = [server for server in (nats, postgres) if server]
    for server in servers:
        stack.callback(server.stop)
        server.start()
    if postgres:
        postgres.wait_until_ready()
    return servers


def _service(name: str, environment: dict[str, str], listener: socket.socket) -> Child:
    command = [sys.executable, "-P", "-m", "qorgan_cli", "serve", name]
    if name != "gateway":
        return Child(name, command, env=environment)
    environment = {**environment, "QORGAN_LISTEN_FD": str(listener.fileno())}
    return Child(name, command, env=environment, pass_fds=[listener.fileno()])


def _stop_together(children: list[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.stop()


async def _await_ready(nats_url: str, servers: list[Child], services: list[Child]) -> None:
    wanted = Counter(child.name for child in services)

    def all_ready(replicas: list[ReplicaHealth]) -> bool:
        return Counter(replica.service for replica in replicas if replica.ready) >= wanted

    bus = Bus()
    connecting = asyncio.create_task(bus.connect(nats_url, "up"))
    try:
        while not (bus.nats.is_connected and all_ready(await bus.ask_all(ReportHealth(), 0.15, all_ready))):
            if dead := next((child for child in (*servers, *services) if not child.running), None):
                raise Problem(
                    503, "unavailable", f"{dead.name} stopped while starting. Its messages are above."
                )
            await asyncio.sleep(0.02)
    finally:
        connecting.cancel()
        if bus.nats.is_connected:
            await bus.close()


async def _keep_alive(children: list[Child]) -> None:
    started = dict.fromkeys(children, 0.0)
    exited = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGCHLD, exited.set)
    while True:
        exited.clear()
        for child in children:
            if not child.running and time.monotonic() - started[child] > _RESTART_SECONDS:
                log.warning("restarting", child=child.name, status=child.process and child.process.returncode)
                started[child] = time.monotonic()
                try:
                    child.start()
                except (Problem, OSError) as error:
                    log.error("cannot restart", child=child.name, error=str(error))
        await (exited.wait() if all(child.running for child in children) else asyncio.sleep(0.1))
