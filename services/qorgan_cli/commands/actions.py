"""List what operators did, when and why."""

import click

from qorgan_audit import operations
from qorgan_cli.desk import connected, json_option, print_json, print_table, stamp
from qorgan_contracts.operations import LARGEST_NUMBER
from qorgan_runtime.service import Service


@click.command()
@click.option("--by", metavar="NAME", help="Only this operator's.")
@click.option("--target", help="Only those on this match id, player id or word.")
@click.option("--before", type=click.IntRange(1, LARGEST_NUMBER), help="Only earlier action numbers.")
@click.option(
    "--limit", type=click.IntRange(1, 100_000), default=50, show_default=True, help="At most this many."
)
@json_option
@connected
async def command(
    service: Service, by: str | None, target: str | None, before: int | None, limit: int, as_json: bool
) -> None:
    """List what operators did, when and why, newest first."""
    page = await operations.actions(service.db, by, target, before, limit)
    if as_json:
        print_json(page)
        return
    print_table(
        ("number", "at (UTC)", "operator", "action", "target", "reason"),
        [(a.id, stamp(a.at), a.operator, a.action, a.target, a.reason) for a in page.actions],
    )
    if page.next:
        click.echo(f"For more, add: --before {page.next}")
