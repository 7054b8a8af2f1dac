"""Export the playable words."""

import click

from qorgan_cli.desk import connected
from qorgan_contracts.lexicon import LEXICON_CHANGES
from qorgan_rules.alphabet import alphabetical
from qorgan_runtime import feeds
from qorgan_runtime.lexicon import lexicon_at
from qorgan_runtime.service import Service


@click.group()
def command() -> None:
    """Work with the lexicon."""


@command.command()
@connected
async def export(service: Service) -> None:
    """Write the playable words to standard output, as TSV with a header."""
    lexicon = await lexicon_at(service.db, await feeds.head(service.db, LEXICON_CHANGES))
    click.echo("\n".join(["word", *sorted(lexicon.words(), key=alphabetical)]))
