"""Find, ban and unban players, and make test accounts."""

from uuid import UUID

import click

from qorgan_cli import arguments
from qorgan_cli.desk import connected, json_option, operator_option, print_json, print_table, printable
from qorgan_contracts.players import Account, AccountDetail, CreateTestAccount, DescribeAccount, SetBan
from qorgan_runtime import directory
from qorgan_runtime.service import Service

_player_argument = click.argument("player", type=click.UUID)
_reason_option = click.option(
    "--reason", type=arguments.reason, required=True, help="Why. It is recorded, and players never see it."
)


@click.group()
def command() -> None:
    """Find, ban and unban players, and make test accounts."""


@command.command("create-test")
@click.argument("name")
@operator_option
@json_option
@connected
async def create_test(service: Service, name: str, operator: str, as_json: bool) -> None:
    """Make an account that may play rated matches without Telegram, and print the link that signs it in."""
    session = await service.bus.ask(CreateTestAccount(name, operator=operator))
    url = f"{service.settings.public_url.rstrip('/')}/#token={session.token}"
    if as_json:
        print_json({"token": session.token, "url": url, "player": session.player})
    else:
        click.echo(f"Player: {session.player.name} ({session.player.id})\nLink:   {url}")


@command.command()
@click.argument("text", default="")
@click.option("--banned", is_flag=True, help="Only banned players.")
@click.option(
    "--limit", type=click.IntRange(1, 10_000), default=50, show_default=True, help="The most to show."
)
@json_option
@connected
async def find(service: Service, text: str, banned: bool, limit: int, as_json: bool) -> None:
    """Find players by id, link, Telegram user id or a part of the name. With no TEXT, list the newest."""
    found = await directory.find(service.db, printable(text), limit, banned=banned or None)
    if as_json:
        print_json({"players": found})
    else:
        _print_accounts(found)


@command.command()
@_player_argument
@json_option
@connected
async def show(service: Service, player: UUID, as_json: bool) -> None:
    """Show the account with the id PLAYER, its aliases and its bans."""
    _print_detail(await service.bus.ask(DescribeAccount(str(player))), as_json)


@command.command()
@_player_argument
@_reason_option
@operator_option
@json_option
@connected
async def ban(service: Service, player: UUID, reason: str, operator: str, as_json: bool) -> None:
    """Ban the account with the id PLAYER. Its sockets close, and its requests and sign-ins are refused."""
    _print_detail(await service.bus.ask(SetBan(str(player), True, operator, reason)), as_json)


@command.command()
@_player_argument
@_reason_option
@operator_option
@json_option
@connected
async def unban(service: Service, player: UUID, reason: str, operator: str, as_json: bool) -> None:
    """Lift the ban on the account with the id PLAYER."""
    _print_detail(await service.bus.ask(SetBan(str(player), False, operator, reason)), as_json)


def _print_accounts(accounts: list[Account]) -> None:
    def state(account: Account) -> str:
        return ", ".join(word for word in ("banned", "deleted") if getattr(account, word)) or "active"

    rows = [(one.id, one.name, one.kind, state(one), f"{one.created_at:%Y-%m-%d}") for one in accounts]
    print_table(("id", "name", "kind", "state", "created"), rows)


def _print_detail(account: AccountDetail, as_json: bool) -> None:
    if as_json:
        print_json(account)
        return
    _print_accounts([account])
    click.echo()
    print_table(
        ("telegram id", "sessions", "blocked by", "aliases"),
        [(account.telegram_id, account.sessions, account.blocked_by, ", ".join(account.aliases))],
    )
    if account.bans:
        click.echo()
        rows = [
            (f"{one.at:%Y-%m-%d %H:%M}", "ban" if one.banned else "unban", one.operator, one.reason)
            for one in account.bans
        ]
        print_table(("when (UTC)", "action", "operator", "reason"), rows)
