"""Commands for whole dictionaries. They work on Postgres directly, so the lexicon service keeps answering."""

import io
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import click

from qorgan_cli.desk import connected, json_option, operator_option, print_json, print_table, progress
from qorgan_cli.lexicon.options import reason_option, text_up_to, word_class
from qorgan_cli.lexicon.report import Report, skipped_lines
from qorgan_contracts.lexicon import LEXICON_CHANGES, Language
from qorgan_lexicon import imports, readers, store
from qorgan_lexicon.downloads import OPEN_DICTIONARIES, download
from qorgan_lexicon.entries import COMMON, KNOWN, OFFENSIVE, PLAYABLE
from qorgan_lexicon.readers.reading import Options, Reading, unreadable
from qorgan_rules.alphabet import alphabetical
from qorgan_runtime import feeds
from qorgan_runtime.service import Service

_WORDS_A_PAGE = 5000
dry_run_option = click.option("--dry-run", is_flag=True, help="Report what would change, and change nothing.")


def encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise ValueError(f"«{name}» is not an encoding, such as kz1048, cp1251 or utf-16") from None
    return name


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--source", required=True, type=text_up_to(100), help="The name shown with its meanings.")
@click.option("--class", "word_class", type=word_class, help="The class of words that have none in the file.")
@click.option("--language", type=click.Choice(get_args(Language)), help="Of meanings, if the file omits it.")
@click.option("--format", type=click.Choice(list(readers.FORMATS)), help="Default: by the file's name.")
@click.option("--encoding", type=encoding, default="UTF-8", show_default=True, help="Of a text file.")
@click.option("--sheet", help="Of a workbook. Default: the first with a header.")
@click.option("--replace", is_flag=True, help="Take away earlier imports of this source in the same step.")
@dry_run_option
@reason_option("Imported")
@operator_option
@json_option
@connected
async def import_file(
    service: Service,
    /,
    file: Path,
    source: str,
    replace: bool,
    dry_run: bool,
    reason: str,
    operator: str,
    as_json: bool,
    **options: Any,
) -> None:
    """Import words and meanings from a file, all or nothing.

    FILE is a table (CSV, TSV, XLSX), a word list with --class, Wiktionary's kaikki JSONL, or an Apertium
    .dix, which adds meanings only. Text files may be gzipped. A table has a column «word», «сөз» or «слово»,
    and may have «class», «meaning», «kk», «ru» and «en», named in any of the three languages.
    """
    reading = await _read(service, file, Options(**options))
    report = await _apply(service, source, file, reading, operator, reason, replace=replace, dry_run=dry_run)
    if as_json:
        print_json(report)
    else:
        report.print()


async def _read(service: Service, file: Path, options: Options) -> Reading:
    listed = set(await store.words_being(service.db, KNOWN))
    with progress("Reading rows") as advance:
        reading = Reading(listed, advance)
        readers.read(file, options, reading)
    if not reading.entries:
        heading = f"{file.name} has nothing to import."
        raise unreadable("\n".join([heading, *skipped_lines(reading.skipped)]))
    return reading


async def _apply(
    service: Service, source: str, file: Path, reading: Reading, operator: str, reason: str, **how: bool
) -> Report:
    dictionary = imports.Dictionary(source, click.format_filename(file.name), reading.entries)
    with progress("Storing words", len(reading.entries)) as advance:
        id, published = await imports.add(service.db, dictionary, operator, reason, advance, **how)
    await feeds.wake(service.bus, LEXICON_CHANGES)
    kept = None if how["dry_run"] else published
    return Report(
        source,
        dry_run=how["dry_run"],
        changed=published is not None,
        id=id if kept or not published else None,
        version=kept.version if kept else None,
        rows=reading.rows,
        words=len(reading.entries),
        meanings=dictionary.meanings,
        newly_playable=published.gained if published else 0,
        no_longer_playable=published.lost if published else 0,
        notes=reading.notes,
        skipped=reading.skipped,
    )


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(OPEN_DICTIONARIES)))
@click.option("--mirror", metavar="URL", help="A folder on the web that has the files under their own names.")
@dry_run_option
@reason_option("Pulled")
@operator_option
@json_option
@connected
async def pull(
    service: Service,
    names: Sequence[str],
    mirror: str | None,
    dry_run: bool,
    reason: str,
    operator: str,
    as_json: bool,
) -> None:
    """Download and import open dictionaries: all three, or those named.

    Each replaces its earlier pull. Nothing is imported unless every download succeeds.
    """
    wanted = [OPEN_DICTIONARIES[name] for name in names or OPEN_DICTIONARIES]
    reports = []
    with TemporaryDirectory() as folder:
        for dictionary in wanted:
            url = f"{mirror.rstrip('/')}/{dictionary.file}" if mirror else dictionary.url
            with progress(f"{dictionary.file}, KiB") as advance:
                await download(url, Path(folder, dictionary.file), advance)
        for dictionary in wanted:
            file = Path(folder, dictionary.file)
            reading = await _read(service, file, Options())
            report = await _apply(
                service, dictionary.source, file, reading, operator, reason, replace=True, dry_run=dry_run
            )
            reports.append(report)
            if not as_json:
                report.print()
    if as_json:
        print_json(reports)


@click.command("imports")
@json_option
@connected
async def list_imports(service: Service, as_json: bool) -> None:
    """List the imports, newest first."""
    found = await imports.listed(service.db)
    if as_json:
        print_json({"imports": found})
    else:
        print_table(
            ("id", "source", "file", "words", "meanings", "at (UTC)", "author", "reverted in"),
            [
                (i.id, i.source, i.file, i.words, i.meanings, f"{i.at:%F %T}", i.author, i.reverted_in)
                for i in found
            ],
        )


@click.command()
@click.argument("id", type=click.IntRange(1, 2**31 - 1))
@reason_option("Reverted")
@operator_option
@json_option
@connected
async def revert(service: Service, id: int, reason: str, operator: str, as_json: bool) -> None:
    """Take away the words and meanings that an import brought. `imports` lists the ids."""
    reverted = await imports.revert(service.db, id, operator, reason)
    await feeds.wake(service.bus, LEXICON_CHANGES)
    if as_json:
        print_json(reverted)
    else:
        click.echo(f"Import {id} is reverted, as of version {reverted.reverted_in}.")


@click.command()
@connected
async def export(service: Service) -> None:
    """Write the playable words to standard output, as TSV with a header, which `import` can read."""
    words = sorted(await store.words_being(service.db, PLAYABLE), key=alphabetical)
    click.echo("word\tclass\tmark")
    for first in range(0, len(words), _WORDS_A_PAGE):
        lines = []
        for found in await store.listings(service.db, words[first : first + _WORDS_A_PAGE]):
            mark = "offensive" if found.standing & OFFENSIVE else "common" if found.standing & COMMON else ""
            lines.append(f"{found.word}\t{','.join(found.classes)}\t{mark}")
        click.echo("\n".join(lines))


COMMANDS = [import_file, pull, list_imports, revert, export]
