"""What operator commands share: the way to the installation, and to the terminal."""

import asyncio
import getpass
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from functools import wraps
from typing import Any, Concatenate

import asyncpg
import click
import msgspec
import uvloop
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from qorgan_cli import arguments
from qorgan_contracts.problems import Problem
from qorgan_runtime import database, settings, telemetry
from qorgan_runtime.bus import Bus
from qorgan_runtime.service import Service

_CONNECT_SECONDS = 3


def _user_name() -> str:
    try:
        return getpass.getuser()
    except OSError:  # As in a container that runs under a bare user id.
        raise click.UsageError("This user has no name. Give --operator, or set QORGAN_OPERATOR.") from None


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
operator_option = click.option(
    "--operator",
    envvar="QORGAN_OPERATOR",
    type=arguments.operator,
    metavar="NAME",
    default=_user_name,
    help="Who is recorded as having done this. Default: QORGAN_OPERATOR, or your user name.",
)
reason_option = click.option(
    "--reason",
    type=arguments.optional_reason,
    metavar="TEXT",
    default="",
    help="Why, for the record of operators' actions.",
)


@asynccontextmanager
async def database_of(loaded: settings.Settings) -> AsyncIterator[database.Pool]:
    try:
        db = await database.connect(loaded.required("database_url"), "cli", command_timeout=None)
    except (*database.DATABASE_AWAY, asyncpg.PostgresError) as error:
        raise Problem(503, "unavailable", f"Cannot reach Postgres ({error}). Is Qorgan running?") from None
    try:
        yield db
    except (asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise Problem(503, "unavailable", f"Postgres failed: {error}") from None
    finally:
        db.terminate()


def connected[**P](command: Callable[Concatenate[Service, P], Awaitable[None]]) -> Callable[P, None]:
    """Turns an async function into a command's body. Its first argument holds the database and the bus."""

    async def run(*args: P.args, **kwargs: P.kwargs) -> None:
        loaded = settings.load()
        telemetry.configure_logs("cli", "error")
        async with AsyncExitStack() as stack:
            db = await stack.enter_async_context(database_of(loaded))
            bus = Bus()
            try:
                await asyncio.wait_for(bus.connect(loaded.required("nats_url"), "cli"), _CONNECT_SECONDS)
            except TimeoutError:
                raise Problem(503, "unavailable", "Cannot reach NATS. Is Qorgan running?") from None
            stack.push_async_callback(bus.close)
            service = Service("cli", loaded, db, bus)
            stack.push_async_callback(service.stop)
            await command(service, *args, **kwargs)

    @wraps(command)
    def body(*args: P.args, **kwargs: P.kwargs) -> None:
        uvloop.run(run(*args, **kwargs))

    return body


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Users' text stays text: control characters in it never reach the terminal."""
    table = [list(headers), *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def printable(value: object) -> str:
    return "" if value is None else "".join(c if c.isprintable() else " " for c in str(value))


def say(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def stamp(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S}" if moment else ""


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how much has been done so far. The bar goes to standard error."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(file=sys.stderr), redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
