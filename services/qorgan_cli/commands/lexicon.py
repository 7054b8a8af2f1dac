"""Import, export and edit words, and review suggestions."""

import click

from qorgan_cli.lexicon import dictionaries, suggestions, words


@click.group(commands=[*dictionaries.COMMANDS, *words.COMMANDS, *suggestions.COMMANDS])
def command() -> None:
    """Import, export and edit words, and review suggestions.

    Every change makes a new version of the lexicon, which running matches use within a second.
    """
