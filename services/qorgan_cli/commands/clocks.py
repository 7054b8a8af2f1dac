"""Pause all clocks during a failure outside the platform, and resume them."""

import click

from qorgan_cli.desk import (
    connected,
    json_option,
    operator_option,
    print_json,
    print_table,
    reason_option,
    stamp,
)
from qorgan_contracts.operations import Clocks, SetClocks
from qorgan_match import clocks
from qorgan_runtime.service import Service


@click.group()
def command() -> None:
    """Pause all clocks during a failure outside the platform, and resume them. A pause outlasts a restart."""


@command.command()
@reason_option
@operator_option
@json_option
@connected
async def pause(service: Service, reason: str, operator: str, as_json: bool) -> None:
    """Let no turn run out."""
    _show(await clocks.set_paused(service.db, SetClocks(True, operator, reason)), as_json)


@command.command()
@reason_option
@operator_option
@json_option
@connected
async def resume(service: Service, reason: str, operator: str, as_json: bool) -> None:
    """Give each running turn the time that it had at the pause, and at least 30 seconds."""
    _show(await clocks.set_paused(service.db, SetClocks(False, operator, reason)), as_json)


@command.command()
@json_option
@connected
async def status(service: Service, as_json: bool) -> None:
    """Show whether the clocks are paused, and the latest outages."""
    state = await clocks.show(service.db)
    _show(state, as_json)
    if state.outages and not as_json:
        rows = [
            (o.number, stamp(o.began), f"{(o.ended - o.began).total_seconds():.1f} s") for o in state.outages
        ]
        print_table(("outage or pause", "began (UTC)", "lasted"), rows)


def _show(state: Clocks, as_json: bool) -> None:
    if as_json:
        print_json(state)
    else:
        how = f"paused since {stamp(state.last_ok)} UTC" if state.paused else "running"
        click.echo(f"The clocks are {how}. Open timed matches: {state.running:,}.")
