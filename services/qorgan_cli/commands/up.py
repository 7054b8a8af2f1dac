"""Run everything on this machine."""

import asyncio
import os
from pathlib import Path

import click

from qorgan_cli.launcher.stack import run_stack
from qorgan_contracts.operations import SERVICES
from qorgan_runtime import settings, telemetry

_MOST_REPLICAS = 32


def _replicas(
    _context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]
) -> dict[str, int]:
    counts = dict.fromkeys(SERVICES, 1)
    for pair in ",".join(values).split(",") if values else ():
        name, _, count = pair.strip().partition("=")
        if name not in SERVICES or not count.isdecimal() or int(count) > _MOST_REPLICAS:
            raise click.BadParameter(
                f"{pair!r} is not SERVICE=0..{_MOST_REPLICAS}. Services: {', '.join(SERVICES)}."
            )
        counts[name] = int(count)
    return counts


@click.command()
@click.option("--host", help="The address on which the gateway listens.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), help="Its port; 0 takes a free one.  [default: 8000]")
@click.option("--data-dir", help="Where data and secrets are kept.  [default: QORGAN_DATA_DIR, or .qorgan]")
@click.option(
    "--replicas", multiple=True, callback=_replicas, metavar="SERVICE=N", help="As in match=2,gateway=2."
)
def command(host: str | None, port: int | None, data_dir: str | None, replicas: dict[str, int]) -> None:
    """Start every service as its own process, and restart any that dies. Ctrl-C stops them all.

    A private Postgres and NATS are started too, unless QORGAN_DATABASE_URL or QORGAN_NATS_URL is set.
    """
    given = settings.from_variables(os.environ)
    telemetry.configure_logs("up", given.log_level)
    address = (host or given.host, given.port if port is None else port)
    # Not uvloop, which keeps SIGCHLD for itself.
    asyncio.run(run_stack(given, Path(data_dir or given.data_dir).resolve(), address, replicas))
