"""Connections to Postgres, and the SQL that services keep in files."""

import re
from importlib.resources import files
from typing import Any

import asyncpg
from asyncpg.pool import PoolAcquireContext, PoolConnectionProxy

type Pool = asyncpg.Pool[asyncpg.Record]
type Connection = asyncpg.Connection[asyncpg.Record] | PoolConnectionProxy[asyncpg.Record]
type Database = Pool | Connection

DATABASE_AWAY = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.InvalidCachedStatementError,
)
"""Errors that say nothing about the work itself, which can be tried again. A timeout is an OSError."""

POOL_SIZE = 4
COMMAND_TIMEOUT = 10.0
_ACQUIRE_SECONDS = 5.0
_SESSION = {
    # A frozen replica must not keep its locks from the one that takes over.
    "idle_in_transaction_session_timeout": "5s",
    # An acknowledged move is on disk, whatever the server's default.
    "synchronous_commit": "on",
    "jit": "off",
    "timezone": "UTC",
}


class _ImpatientPool(asyncpg.Pool):
    """asyncpg would wait for ever for a connection, and for a frozen server to give one back."""

    def acquire(self, *, timeout: float | None = None) -> PoolAcquireContext[asyncpg.Record]:
        return super().acquire(timeout=timeout or _ACQUIRE_SECONDS)


async def connect(
    url: str, name: str, *, command_timeout: float | None = COMMAND_TIMEOUT, **session: str
) -> Pool:
    """A pool in which a `uuid` is a `str`. Releasing a connection resets nothing: use only SET LOCAL."""
    return await _ImpatientPool(
        url,
        loop=None,
        connection_class=asyncpg.Connection,
        record_class=asyncpg.Record,
        max_inactive_connection_lifetime=300,
        min_size=1,
        max_size=POOL_SIZE,
        max_queries=2**62,
        timeout=5,
        command_timeout=command_timeout,
        server_settings={"application_name": f"qorgan-{name}", **_SESSION, **session},
        init=_use_text_ids,
        reset=_keep_session,
    )


async def connect_for_keys(url: str, name: str) -> Pool:
    """For statements that all go by key. Each is planned once, for an index, however small its table."""
    return await connect(url, name, plan_cache_mode="force_generic_plan", enable_seqscan="off")


async def end_frozen_sessions(db: Database) -> None:
    """Frees the locks of replicas that froze in the middle of a statement, and so never became idle.

    No setting of Postgres ends a session that waits for its client to read a result or to send the rest of a
    command. A live service would have given the statement up by now. Operators' commands have no such limit.
    """
    await db.execute(
        """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND usename = current_user
          AND application_name LIKE 'qorgan-%' AND application_name <> 'qorgan-cli'
          AND state = 'active' AND wait_event_type = 'Client'
          AND query_start < now() - make_interval(secs => $1)
        """,
        COMMAND_TIMEOUT,
    )


async def _use_text_ids(connection: Any) -> None:
    await connection.set_type_codec(
        "uuid", schema="pg_catalog", format="binary", encoder=_id_to_bytes, decoder=_id_from_bytes
    )


def _id_to_bytes(text: str) -> bytes:
    return bytes.fromhex(text.replace("-", ""))


def _id_from_bytes(raw: bytes) -> str:
    digits = raw.hex()
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


async def _keep_session(connection: object) -> None:
    """The default reset is a round trip that costs more than most queries."""


def statements(package: str, file: str) -> dict[str, str]:
    """The statements of `sql/<file>.sql` in a package, each under the `-- name: x` line above it."""
    text = files(package).joinpath(f"sql/{file}.sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)$", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))
