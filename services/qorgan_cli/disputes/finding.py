"""Finding a match."""

from datetime import datetime

import click

from qorgan_audit import search
from qorgan_cli import arguments
from qorgan_cli.desk import (
    connected,
    json_option,
    print_json,
    print_table,
    say,
    stamp,
)
from qorgan_cli.disputes import terms
from qorgan_contracts.analytics import LARGEST_PAGE, SearchMatches
from qorgan_contracts.disputes import FoundMatch
from qorgan_contracts.scalars import Mode
from qorgan_runtime.service import Service


@click.command()
@click.argument("match", required=False)
@click.option("--player", help="A player's id, link, Telegram user id or name.")
@click.option("--word", help="A word that was played.")
@terms.mode_option
@click.option("--since", type=arguments.time, help="From this date or time on. UTC unless it has a zone.")
@click.option("--until", type=arguments.time, help="Before this date or time.")
@click.option(
    "--limit", type=click.IntRange(1, LARGEST_PAGE), default=20, show_default=True, help="At most this many."
)
@click.option("--cursor", help="Go on from where an earlier search stopped.")
@json_option
@connected
async def find(
    service: Service,
    match: str | None,
    player: str | None,
    word: str | None,
    mode: Mode | None,
    since: datetime | None,
    until: datetime | None,
    limit: int,
    cursor: str | None,
    as_json: bool,
) -> None:
    """Find matches by id, link, player, word or date: open ones first, then the newest.

    MATCH may also be the link of the invitation that began it.
    """
    if match:
        found = await search.by_link(service, match)
    else:
        account = await search.player_in(service.db, player) if player else None
        found = await search.search(service, SearchMatches(account, word, mode, since, until, cursor, limit))
    if as_json:
        print_json(found)
        return
    print_table(
        ("match", "started (UTC)", "mode", "seat 0", "seat 1", "outcome"),
        [
            (m.id, stamp(m.started_at), m.mode, *(p.name for p in m.players), _outcome(m))
            for m in found.matches
        ],
    )
    if found.next:
        say(f"For more, add: --cursor {found.next}")
    if found.warning:
        say(found.warning, err=True)


def _outcome(match: FoundMatch) -> str:
    if match.voided or match.result is None:
        return "voided" if match.voided else "open"
    winner = "draw" if match.result.winner is None else f"seat {match.result.winner} won"
    return f"{winner} ({match.result.reason})"
