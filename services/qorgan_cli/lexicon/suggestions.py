"""Commands for the queue of suggestions."""

from collections.abc import Sequence
from typing import get_args
from uuid import UUID

import click

from qorgan_cli.desk import connected, json_option, operator_option, print_json, print_table
from qorgan_cli.lexicon.options import edit_options, reason_option
from qorgan_contracts.lexicon import SuggestionKind, WordClass
from qorgan_contracts.lexicon_admin import Wording
from qorgan_contracts.suggestions import Approval, Approve, ListSuggestions, QueueItem, Reject, Status
from qorgan_runtime.service import Service


@click.command()
@click.option(
    "--status",
    type=click.Choice(get_args(Status)),
    default="pending",
    show_default=True,
    help="Which to list.",
)
@click.option("--kind", type=click.Choice(get_args(SuggestionKind)), help="Default: every kind.")
@click.option("--offset", type=click.IntRange(0, 1_000_000), default=0, help="Items to leave out first.")
@click.option("--limit", type=click.IntRange(1, 100), default=50, show_default=True, help="The most to show.")
@json_option
@connected
async def suggestions(
    service: Service, status: Status, kind: SuggestionKind | None, offset: int, limit: int, as_json: bool
) -> None:
    """List suggested words and missing or reported meanings, the most wanted first."""
    queue = await service.bus.ask(ListSuggestions(status, kind, offset, limit))
    if as_json:
        print_json(queue)
        return
    print_table(
        ("id", "kind", "word", "listed as", "asked", "refused", "plays", "notes"),
        [
            (i.id, i.kind, i.word, ", ".join(i.classes), i.asked, i.refused, i.plays, " | ".join(i.notes))
            for i in queue.items
        ],
    )
    click.echo(f"{len(queue.items)} of {queue.total} {status}")


@click.command()
@click.argument("id", type=click.UUID)
@edit_options
@click.option("--barred", is_flag=True, default=None, help="Keep the word from bots, boards and reviews.")
@reason_option(Approval().reason)
@operator_option
@json_option
@connected
async def approve(
    service: Service,
    id: UUID,
    classes: Sequence[WordClass],
    added: Sequence[Wording],
    removed: Sequence[Wording],
    barred: bool | None,
    reason: str,
    operator: str,
    as_json: bool,
) -> None:
    """Approve a suggestion with a class and meanings. Those who asked are told."""
    approval = Approval(list(classes) or None, list(added), list(removed), barred, reason)
    _print(await service.bus.ask(Approve(operator, str(id), approval)), as_json)


@click.command()
@click.argument("id", type=click.UUID)
@reason_option()
@operator_option
@json_option
@connected
async def reject(service: Service, id: UUID, reason: str, operator: str, as_json: bool) -> None:
    """Reject a suggestion. Those who asked are told the reason."""
    _print(await service.bus.ask(Reject(operator, str(id), reason)), as_json)


def _print(item: QueueItem, as_json: bool) -> None:
    if as_json:
        print_json(item)
    else:
        click.echo(f"{item.word}: {item.status}. Players told: {item.asked}.")


COMMANDS = [suggestions, approve, reject]
