"""List the feed items that a consumer set aside, and retry them."""

import click

from qorgan_audit import operations
from qorgan_cli.desk import (
    connected,
    json_option,
    operator_option,
    print_json,
    print_table,
    reason_option,
    stamp,
)
from qorgan_contracts.operations import LARGEST_NUMBER, RetryBody
from qorgan_runtime.service import Service


@click.group()
def command() -> None:
    """A consumer sets aside a feed item that it cannot apply, and goes on. Mend the cause, then retry."""


@command.command("list")
@json_option
@connected
async def list_items(service: Service, as_json: bool) -> None:
    """List the items that are set aside. --json adds their payloads."""
    aside = await operations.set_aside(service.db)
    if as_json:
        print_json(aside)
        return
    rows = [(i.consumer, i.position, i.feed, stamp(i.at), i.error) for i in aside.items]
    print_table(("consumer", "position", "feed", "at (UTC)", "error"), rows)
    click.echo(f"{aside.total:,} set aside.")


@command.command()
@click.argument("consumer")
@click.argument("position", type=click.IntRange(1, LARGEST_NUMBER), required=False)
@reason_option
@operator_option
@json_option
@connected
async def retry(
    service: Service, consumer: str, position: int | None, reason: str, operator: str, as_json: bool
) -> None:
    """Have CONSUMER try its item at POSITION again, or all of its items."""
    retried = await operations.retry(service.db, RetryBody(consumer, position, reason), operator)
    if as_json:
        print_json(retried)
    else:
        click.echo(f"Items to be retried: {retried.items:,}. Any that fails again is set aside again.")
