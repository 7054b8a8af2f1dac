"""Add, list and remove the operators who may use the console and the admin API."""

import click

from qorgan_cli.desk import connected, json_option, operator_option, print_json, print_table
from qorgan_contracts.players import AddOperator, ListOperators, RemoveOperator
from qorgan_runtime.service import Service


@click.group()
def command() -> None:
    """Manage the operators who may use the console and the admin API. At first there are none."""


@command.command()
@click.argument("name")
@click.option(
    "--telegram-id",
    type=click.IntRange(1, 2**63 - 1),
    metavar="N",
    help="Also let this Telegram user in, with the token that they play with.",
)
@operator_option
@json_option
@connected
async def add(service: Service, name: str, telegram_id: int | None, operator: str, as_json: bool) -> None:
    """Add an operator, and print their token and their link to the console.

    The token is shown once. Adding the same NAME again replaces it.
    """
    token = await service.bus.ask(AddOperator(name, telegram_id, operator))
    url = f"{service.settings.public_url.rstrip('/')}/admin#token={token}"
    if as_json:
        print_json({"token": token, "url": url})
    else:
        click.echo(f"Console: {url}\nToken:   {token}")


@command.command("list")
@json_option
@connected
async def list_operators(service: Service, as_json: bool) -> None:
    """List the operators."""
    operators = await service.bus.ask(ListOperators())
    if as_json:
        print_json({"operators": operators})
    else:
        rows = [(one.name, one.telegram_id, f"{one.added_at:%Y-%m-%d %H:%M}") for one in operators]
        print_table(("name", "telegram id", "added (UTC)"), rows)


@command.command()
@click.argument("name")
@operator_option
@connected
async def remove(service: Service, name: str, operator: str) -> None:
    """Remove an operator. Their token stops working at once, and the record of their actions stays."""
    await service.bus.ask(RemoveOperator(name, operator))
    click.echo("Removed.")
