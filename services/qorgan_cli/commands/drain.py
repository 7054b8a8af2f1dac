"""Stop new matches for maintenance, while running ones finish."""

import asyncio

import click

from qorgan_cli.desk import (
    connected,
    json_option,
    operator_option,
    print_json,
    printable,
    progress,
    reason_option,
    stamp,
)
from qorgan_contracts.matchmaking import Drain, SetDrain
from qorgan_matchmaking import drain
from qorgan_runtime.service import Service


@click.group()
def command() -> None:
    """Stop new matches for maintenance, while running ones finish. A drain outlasts a restart."""


@command.command()
@reason_option
@click.option("--wait", is_flag=True, help="Return only when every timed match has ended.")
@operator_option
@json_option
@connected
async def on(service: Service, reason: str, wait: bool, operator: str, as_json: bool) -> None:
    """Refuse new matches."""
    state = await drain.change(service.db, SetDrain(True, operator, reason))
    if wait and (running := state.timed_matches):
        with progress("Timed matches ended", running) as show:
            while state.draining and state.timed_matches:
                await asyncio.sleep(1)
                state = await drain.status(service.db)
                show(running - state.timed_matches)
    if not state.draining:
        raise click.ClickException(f"{printable(state.operator)} turned the drain off.")
    _show(state, as_json)


@command.command()
@reason_option
@operator_option
@json_option
@connected
async def off(service: Service, reason: str, operator: str, as_json: bool) -> None:
    """Let matches start again."""
    _show(await drain.change(service.db, SetDrain(False, operator, reason)), as_json)


@command.command()
@json_option
@connected
async def status(service: Service, as_json: bool) -> None:
    """Show whether matches can start, and how many are open."""
    _show(await drain.status(service.db), as_json)


def _show(state: Drain, as_json: bool) -> None:
    if as_json:
        print_json(state)
        return
    if state.draining:
        by = printable(f"{state.operator}: {state.reason}" if state.reason else state.operator)
        click.echo(f"Draining since {stamp(state.since)} UTC ({by}). No new match can start.")
    else:
        click.echo("Not draining. Matches can start.")
    click.echo(f"Open matches: {state.timed_matches} timed, {state.untimed_matches} untimed.")
