"""Run one service, as a container does."""

import sys

import click

from qorgan_cli.services import PACKAGES, wire_of
from qorgan_contracts.operations import SERVICES
from qorgan_runtime import lifecycle, settings


@click.command()
@click.argument("service", type=click.Choice(SERVICES))
def command(service: str) -> None:
    """Run one service until SIGTERM. It waits for Postgres and NATS, and applies any missing migrations."""
    sys.exit(lifecycle.run(service, settings.load(), wire_of(service), PACKAGES))
