"""Real servers: from testcontainers where a Docker engine answers, and otherwise from `up`'s launcher."""

import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg

from qorgan_cli.launcher.nats import Nats
from qorgan_cli.launcher.postgres import Postgres


@cache
def docker_answers():
    import docker

    try:
        return docker.from_env(timeout=3).ping()
    except docker.errors.DockerException:
        return False


@contextmanager
def postgres_server():
    if docker_answers():
        from testcontainers.community.postgres import PostgresContainer

        container = PostgresContainer("postgres:15.14-bookworm", driver=None)
        with container.with_command("postgres -c max_connections=300"):
            yield container.get_connection_url()
        return
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder, "postgres"))
        try:
            server.start()
            server.wait_until_ready()
            yield server.url
        finally:
            server.stop()
            server.remove_socket()


@contextmanager
def nats_server():
    if docker_answers():
        from testcontainers.community.nats import NatsContainer

        with NatsContainer("nats:2.9.10") as container:
            yield container.nats_uri()
        return
    with tempfile.TemporaryDirectory() as folder:
        server = Nats(Path(folder))
        try:
            server.start()
            yield server.url
        finally:
            server.stop()


async def create_database(server_url, template="template0"):
    name = f"test_{uuid4().hex}"
    await execute(server_url, f"CREATE DATABASE {name} TEMPLATE {template}")
    return urlsplit(server_url)._replace(path=f"/{name}").geturl()


def database_name(url):
    return urlsplit(url).path.removeprefix("/")


async def execute(url, sql):
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(sql)
    finally:
        await connection.close()
