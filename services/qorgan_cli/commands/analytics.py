"""Show statistics, export data, follow results and admit dashboards."""

import asyncio
from datetime import datetime
from typing import BinaryIO, get_args

import click
from msgspec.structs import astuple

from qorgan_analytics import readers
from qorgan_cli import arguments
from qorgan_cli.desk import (
    connected,
    json_option,
    operator_option,
    print_json,
    print_table,
    progress,
    reason_option,
)
from qorgan_contracts.analytics import (
    LONGEST_WAIT_SECONDS,
    Dataset,
    ExportFormat,
    GetOverview,
    Period,
    ReadExport,
    ReadFeed,
)
from qorgan_contracts.problems import Problem
from qorgan_runtime.actions import record_action
from qorgan_runtime.bus import ANSWER_SECONDS, encode
from qorgan_runtime.exports import export_parts
from qorgan_runtime.service import Service

_RETRY_SECONDS = 1
_TIME_HELP = "A date or a time, as in 2030-01-31 or 2030-01-31T18:00+05:00. With no zone, UTC."


@click.group()
def command() -> None:
    """Show statistics, export data, follow results and admit dashboards."""


@command.command()
@click.option(
    "--period", type=click.Choice(get_args(Period)), default="day", show_default=True, help="How far back."
)
@json_option
@connected
async def overview(service: Service, period: Period, as_json: bool) -> None:
    """Show the figures of the period that ends now. With --json, all that the console charts."""
    found = await service.bus.ask(GetOverview(period))
    if as_json:
        print_json(found)
        return
    outcomes = [(f"first mover, {mode}", *astuple(counts)) for mode, counts in found.first_mover.items()]
    outcomes += [(f"{level} bot", *astuple(counts)) for level, counts in found.bots.items()]
    print_table(("", "played", "won", "lost", "drawn"), outcomes)
    click.echo()
    print_table(
        ("figure", "value"),
        [
            ("matches", found.matches.all),
            *((f"ended by {reason}", count) for reason, count in found.end_reasons.items()),
            ("mean turns", found.match_turns.mean),
            ("mean seconds", found.match_seconds.mean),
            ("mean seconds in the queue", found.queue_seconds.mean),
            ("rated players", found.ratings.count),
            ("most played", ", ".join(word.word for word in found.most_played[:8])),
            ("most refused", ", ".join(word.word for word in found.most_refused[:8])),
        ],
    )


@command.command()
@click.argument("dataset", type=click.Choice(get_args(Dataset)))
@click.option(
    "--format",
    type=click.Choice(get_args(ExportFormat)),
    default="csv",
    show_default=True,
    help="ndjson is one JSON object a line.",
)
@click.option("--since", type=arguments.time, help=f"From. {_TIME_HELP}")
@click.option("--until", type=arguments.time, help="Up to, but not including.")
@click.option("--output", "-o", type=click.File("wb"), default="-", help="Default: standard output.")
@connected
async def export(
    service: Service,
    dataset: Dataset,
    format: ExportFormat,
    since: datetime | None,
    until: datetime | None,
    output: BinaryIO,
) -> None:
    """Write matches or rating changes, oldest first."""
    rows = 0
    with progress("Rows") as show:
        async for part in export_parts(service.bus, ReadExport(dataset, format, since, until)):
            output.write(part.text.encode())
            show(rows := rows + part.rows)


@command.command()
@click.option("--cursor", help="That of the last line you handled, or `now`. Default: from the first result.")
@click.option("--follow", "-f", is_flag=True, help="Wait for more, through restarts, until Ctrl-C.")
@connected
async def feed(service: Service, cursor: str | None, follow: bool) -> None:
    """Print results, voids and rating changes: one JSON object a line, each with its cursor."""
    wait = 0
    while True:
        try:
            page = await service.bus.ask(ReadFeed(cursor, wait=wait), wait + ANSWER_SECONDS)
        except Problem as problem:
            if not wait or problem.code != "unavailable":
                raise
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        for item in page.items:
            click.echo(encode(item))
        if not page.items and not follow:
            return
        cursor, wait = page.cursor, LONGEST_WAIT_SECONDS if follow else 0


@command.group()
def reader() -> None:
    """Postgres logins for Grafana or Metabase, which can only read the views in `reports`."""


@reader.command()
@click.argument("name")
@reason_option
@operator_option
@json_option
@connected
async def add(service: Service, name: str, reason: str, operator: str, as_json: bool) -> None:
    """Create a login, and show its password this once."""
    async with service.db.acquire() as db, db.transaction():
        password = await readers.add(db, name)
        await record_action(db, operator, "add_reader", name, reason)
        database = await db.fetchval("SELECT current_database()")
    if as_json:
        print_json({"database": database, "user": name, "password": password})
        return
    click.echo(f"database  {database}\nuser      {name}\npassword  {password}")
    click.echo("The Postgres of `qorgan up` takes connections only if QORGAN_SQL_PORT is set.", err=True)


@reader.command()
@click.argument("name")
@reason_option
@operator_option
@connected
async def remove(service: Service, name: str, reason: str, operator: str) -> None:
    """Remove a login."""
    async with service.db.acquire() as db, db.transaction():
        await readers.remove(db, name)
        await record_action(db, operator, "remove_reader", name, reason)
    click.echo(f"Removed {name}.")


@reader.command(name="list")
@json_option
@connected
async def list_readers(service: Service, as_json: bool) -> None:
    """List the logins."""
    async with service.db.acquire() as db:
        names = await readers.names(db)
    if as_json:
        print_json(names)
        return
    print_table(("name",), [(name,) for name in names])
