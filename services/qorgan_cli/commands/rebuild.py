"""Recompute ratings or analytics from the move log."""

import sys

import click

from qorgan_cli.desk import (
    connected,
    json_option,
    operator_option,
    print_json,
    progress,
    reason_option,
)
from qorgan_contracts.matches import ENDINGS
from qorgan_runtime import feeds
from qorgan_runtime.actions import record_action
from qorgan_runtime.service import Service
lazy from qorgan_analytics.rebuild import rebuild as rebuild_analytics
lazy from qorgan_analytics.rebuild import size
lazy from qorgan_rating.rebuild import rebuild as rebuild_ratings


@click.group()
def command() -> None:
    """Recompute from the move log, while play goes on."""


@command.command()
@click.option("--check", is_flag=True, help="Keep nothing, and exit 1 if the live numbers differ.")
@reason_option
@operator_option
@json_option
@connected
async def ratings(service: Service, check: bool, reason: str, operator: str, as_json: bool) -> None:
    """Recompute every rating, and correct whatever differs. Matches that end meanwhile are rated after it."""
    with progress("Endings", await feeds.head(service.db, ENDINGS)) as show:
        rebuilt = await rebuild_ratings(service, lambda done, _: show(done), check=check)
    if not check:
        await record_action(service.db, operator, "rebuild", "ratings", reason)
    differs = rebuilt.matches_corrected or rebuilt.players_corrected
    if as_json:
        print_json(rebuilt)
    else:
        click.echo(f"Recomputed {rebuilt.matches:,} rated matches of {rebuilt.players:,} players.")
        verb = "Would correct" if check else "Corrected"
        counts = f"{rebuilt.matches_corrected:,} matches and {rebuilt.players_corrected:,} players"
        click.echo(f"{verb} {counts}." if differs else "The live numbers are exactly the same.")
    for match in rebuilt.damaged:
        click.echo(f"The log of {match} cannot be read. Run: qorgan match audit {match}", err=True)
    if check and differs:
        sys.exit(1)


@command.command()
@reason_option
@operator_option
@json_option
@connected
async def analytics(service: Service, reason: str, operator: str, as_json: bool) -> None:
    """Recompute histories and dashboards. The old ones go on answering until the new are ready."""
    with progress("Endings and rating changes", await size(service.db)) as show:
        rebuilt = await rebuild_analytics(service, lambda done, _: show(done))
    await record_action(service.db, operator, "rebuild", "analytics", reason)
    if as_json:
        print_json(rebuilt)
        return
    click.echo(
        f"Recomputed {rebuilt.matches:,} matches from {rebuilt.events:,} events "
        f"and {rebuilt.rating_changes:,} rating changes."
    )
    if rebuilt.set_aside:
        click.echo(f"{rebuilt.set_aside:,} items could not be read and are set aside.", err=True)
