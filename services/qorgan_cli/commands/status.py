"""Show each service's health and each consumer's lag."""

import sys

import click

from qorgan_audit.operations import health
from qorgan_cli.desk import connected, json_option, print_json, print_table
from qorgan_runtime.service import Service


@click.command()
@json_option
@connected
async def command(service: Service, as_json: bool) -> None:
    """Show each service's health and each consumer's lag. Exits 1 if a service has no ready replica."""
    found = await health(service)
    replicas, down, consumers = found.replicas, found.down, found.consumers
    if as_json:
        print_json(found)
    else:
        rows = [
            (r.service, "ready" if r.ready else "not ready", r.replica, f"{r.uptime_seconds:.0f} s")
            for r in replicas
        ]
        missing = [(name, "down", "", "") for name in down if all(r.service != name for r in replicas)]
        print_table(("service", "state", "replica", "up for"), rows + missing)
        click.echo()
        print_table(
            ("consumer", "feed", "lag", "set aside"),
            [(c.consumer, c.feed, c.lag, c.set_aside) for c in consumers],
        )
    sys.exit(1 if down else 0)
