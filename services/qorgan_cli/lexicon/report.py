"""What an import did, or would do."""

from collections import Counter

import click
from msgspec import Struct

from qorgan_cli.desk import printable
from qorgan_lexicon.readers.reading import Skipped

SHOWN_A_REASON = 20


class Report(Struct, frozen=True):
    source: str
    dry_run: bool
    changed: bool
    """False if the same import was already in force."""
    id: int | None
    version: int | None
    rows: int
    words: int
    meanings: int
    newly_playable: int
    no_longer_playable: int
    notes: list[str]
    skipped: list[Skipped]

    def lines(self) -> list[str]:
        counts = f"{self.words} words and {self.meanings} meanings from {self.rows} rows"
        effect = f"Newly playable: {self.newly_playable}. No longer playable: {self.no_longer_playable}."
        if not self.changed:
            outcome = f"Nothing to do: the same {counts} are in force as import {self.id}."
        elif self.dry_run:
            outcome = f"Dry run, so nothing changed: it would import {counts}. {effect}"
        else:
            outcome = f"Import {self.id} made version {self.version}: {counts}. {effect}"
        return [*self.notes, *skipped_lines(self.skipped), f"{self.source}: {outcome}"]

    def print(self) -> None:
        click.echo("\n".join(map(printable, self.lines())))


def skipped_lines(skipped: list[Skipped]) -> list[str]:
    seen: Counter[str] = Counter()
    lines = [f"Skipped rows: {len(skipped)}"] if skipped else []
    for row in skipped:
        seen[row.reason] += 1
        if seen[row.reason] <= SHOWN_A_REASON:
            lines.append(printable(f"  line {row.line}: {row.reason} ({row.text})"))
    more = {reason: count - SHOWN_A_REASON for reason, count in seen.items() if count > SHOWN_A_REASON}
    return lines + [f"  and {count} more, which --json lists: {reason}" for reason, count in more.items()]
