"""Commands for single words, and for the list of versions."""

from collections.abc import Sequence

import click

from qorgan_cli.desk import connected, json_option, operator_option, print_json, print_table, printable
from qorgan_cli.lexicon.options import edit_options, reason_option, text_up_to
from qorgan_contracts.lexicon import WordClass
from qorgan_contracts.lexicon_admin import EditWord, ListVersions, ShowWord, WordEdit, Wording, WordRecord
from qorgan_runtime.service import Service

_VERSION = click.IntRange(1, 2**62)


@click.command()
@click.argument("word", type=text_up_to(100))
@click.option("--version", type=_VERSION, help="Answer as of this version. Default: the latest.")
@json_option
@connected
async def show(service: Service, word: str, version: int | None, as_json: bool) -> None:
    """Show whether a word plays, what it means, and who changed it."""
    _print(await service.bus.ask(ShowWord(word, version)), as_json)


def _print(record: WordRecord, as_json: bool) -> None:
    if as_json:
        print_json(record)
        return
    click.echo(
        f"{record.word} {'plays' if record.playable else 'does not play'} at version {record.version}."
    )
    if entry := record.entry:
        marks = [mark for mark in ("common", "barred", "retired") if getattr(entry, mark)]
        sources = [s.name + " (model-labelled)" * s.model_labelled for s in entry.sources]
        click.echo(printable(f"Now: {', '.join(entry.classes + marks)}. Listed by {', '.join(sources)}."))
        for meaning in entry.meanings:
            click.echo(printable(f"  {meaning.language}: {meaning.text} [{meaning.source}]"))
    if record.history:
        click.echo()
        print_table(
            ("version", "at (UTC)", "plays", "author", "change", "reason"),
            [
                (c.version, f"{c.at:%F %T}", "yes" if c.playable else "no", c.author, c.summary, c.reason)
                for c in record.history
            ],
        )


@click.command()
@click.argument("word", type=text_up_to(100))
@edit_options
@click.option("--common/--not-common", default=None, help="Whether easier bots and boards rely on it.")
@reason_option()
@operator_option
@json_option
@connected
async def edit(
    service: Service,
    word: str,
    classes: Sequence[WordClass],
    added: Sequence[Wording],
    removed: Sequence[Wording],
    common: bool | None,
    reason: str,
    operator: str,
    as_json: bool,
) -> None:
    """Add a word, or change its classes or meanings. The classes given replace those that it has."""
    if not (classes or added or removed) and common is None:
        raise click.UsageError("Say what to change, as in --class noun or --meaning TEXT.")
    change = WordEdit(reason, list(classes) or None, list(added), list(removed), common=common)
    _print(await service.bus.ask(EditWord(operator, word, change)), as_json)


def _switch(
    name: str, summary: str, *, retired: bool | None = None, barred: bool | None = None
) -> click.Command:
    @click.command(name, help=summary)
    @click.argument("word", type=text_up_to(100))
    @reason_option()
    @operator_option
    @json_option
    @connected
    async def switch(service: Service, word: str, reason: str, operator: str, as_json: bool) -> None:
        change = WordEdit(reason, retired=retired, barred=barred)
        _print(await service.bus.ask(EditWord(operator, word, change)), as_json)

    return switch


@click.command()
@click.option("--before", type=_VERSION, help="Only versions before this one.")
@click.option("--limit", type=click.IntRange(1, 200), default=20, show_default=True, help="The most to show.")
@json_option
@connected
async def versions(service: Service, before: int | None, limit: int, as_json: bool) -> None:
    """List the changes to the lexicon, newest first."""
    page = await service.bus.ask(ListVersions(before, limit))
    if as_json:
        print_json(page)
    else:
        rows = [(v.version, f"{v.at:%F %T}", v.author, v.summary, v.reason) for v in page.versions]
        print_table(("version", "at (UTC)", "author", "change", "reason"), rows)


COMMANDS = [
    show,
    edit,
    click.Command("add", callback=edit.callback, params=edit.params, help="Add a word: the same as `edit`."),
    _switch("retire", "Stop a word from playing. Past matches keep it.", retired=True),
    _switch("restore", "Let a retired word play again.", retired=False),
    _switch("bar", "Keep a word from bots, boards and reviews. People may still play it.", barred=True),
    _switch("unbar", "Let bots, boards and reviews use a word again.", barred=False),
    versions,
]
