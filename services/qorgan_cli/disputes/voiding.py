"""Voids."""

import asyncio
import sys
from datetime import datetime

import click

from qorgan_audit import voids
from qorgan_cli import arguments
from qorgan_cli.desk import (
    connected,
    json_option,
    operator_option,
    print_json,
    print_table,
    progress,
)
from qorgan_cli.disputes import terms
from qorgan_contracts.disputes import VoidBody, Voiding, VoidWindowBody
from qorgan_contracts.rating import VoidEffect
from qorgan_contracts.scalars import Mode
from qorgan_runtime.courier import Courier
from qorgan_runtime.service import Service

_MATCHES_SHOWN = 20

reason_option = click.option(
    "--reason", type=arguments.reason, metavar="TEXT", help="Why. Required, and the players can read it."
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Only show whose ratings would move.")


@click.command()
@click.argument("match", type=terms.match_id)
@reason_option
@dry_run_option
@operator_option
@json_option
@connected
async def void(
    service: Service, match: str, reason: str | None, dry_run: bool, operator: str, as_json: bool
) -> None:
    """Void MATCH, open or finished. It cannot be undone, so look at --dry-run first.

    Ratings become what they would have been without it, later opponents' included.
    """
    preview = await voids.preview_match(service, match, VoidBody(reason, dry_run))
    _show(preview, as_json, dry_run)
    if reason and not dry_run:
        _report(await voids.carry_out(await _courier(service), preview, operator, reason), as_json)


@click.command("void-window")
@click.option("--since", type=arguments.time, required=True, help="Its start. UTC unless it has a zone.")
@click.option("--until", type=arguments.time, required=True, help="Its end.")
@terms.mode_option
@reason_option
@dry_run_option
@click.option("--yes", is_flag=True, help="Do not ask. A script must give this.")
@operator_option
@json_option
@connected
async def void_window(
    service: Service,
    since: datetime,
    until: datetime,
    mode: Mode | None,
    reason: str | None,
    dry_run: bool,
    yes: bool,
    operator: str,
    as_json: bool,
) -> None:
    """Void every match that had an event or a running clock in a time window. It cannot be undone."""
    window = VoidWindowBody(reason, dry_run, since=since, until=until, mode=mode)
    preview = await voids.preview_window(service, window)
    _show(preview, as_json, dry_run)
    if dry_run or reason is None:
        return
    if preview.matches and not yes:
        if not sys.stdin.isatty():
            raise click.ClickException("Nothing was voided. With no terminal to ask at, add --yes.")
        await asyncio.to_thread(
            click.confirm, f"Void {len(preview.matches):,} matches?", abort=True, err=True
        )
    with progress("Matches", len(preview.matches)) as show:
        done = await voids.carry_out(await _courier(service), preview, operator, reason, show)
    _report(done, as_json)


async def _courier(service: Service) -> Courier:
    courier = Courier(service)
    await courier.start()
    return courier


def _show(preview: Voiding, as_json: bool, dry_run: bool) -> None:
    if as_json:
        if dry_run:
            print_json(preview)
        return
    click.echo(f"Matches to void: {len(preview.matches):,}")
    for match in preview.matches[:_MATCHES_SHOWN]:
        click.echo(f"  {match}")
    if len(preview.matches) > _MATCHES_SHOWN:
        click.echo("  and more, which --dry-run --json lists")
    _show_ratings(preview.ratings)
    if dry_run:
        click.echo("This was a dry run: nothing was voided.")


def _show_ratings(effect: VoidEffect | None) -> None:
    if effect is None:
        click.echo(
            "The rating service did not answer, so there is no preview. It applies voids when it is back."
        )
    elif not effect.moves:
        click.echo("No rating moves.")
    else:
        click.echo(
            f"Ratings that move: {effect.players:,}. Later matches rated again: {effect.later_matches:,}."
        )
        rows = [
            (
                move.player.name,
                move.player.id,
                f"{move.before.value:.1f}",
                f"{move.after.value:.1f}" if move.after.games else "none",
                f"{move.change:+.1f}",
                "played" if move.played else "later opponent",
            )
            for move in effect.moves
        ]
        print_table(("player", "id", "now", "after", "change", "why"), rows)


def _report(done: Voiding, as_json: bool) -> None:
    if as_json:
        print_json(done)
    else:
        for failure in done.failed:
            click.echo(f"Not voided: {failure.match}. {failure.detail}")
        click.echo(f"Voided: {len(done.matches):,}.")
    if done.failed:
        sys.exit(1)
