"""Finding a match: by search, from players' reports or from a signal."""

from datetime import datetime
from typing import Literal, get_args

import click

from qorgan_audit import search
from qorgan_cli.desk import connected, json_option, operator_option, print_json, print_table, progress
from qorgan_cli.disputes import terms
from qorgan_cli.disputes.terms import say, stamp
from qorgan_contracts.analytics import LARGEST_PAGE, FindFarming, SearchMatches
from qorgan_contracts.disputes import FoundMatch
from qorgan_contracts.operations import LARGEST_NUMBER
from qorgan_contracts.reports import ListReports, ReportStatus, ResolveBody, ResolveReport
from qorgan_contracts.review import MOST_MATCHES, PATIENCE_SECONDS, Accuracy, MeasureAgreement
from qorgan_contracts.scalars import Mode
from qorgan_match import reports as queue
from qorgan_runtime.service import Service

_MOST_AGREEMENT_TRIES = 30


@click.command()
@click.argument("match", required=False)
@click.option("--player", help="A player's id, link, Telegram user id or name.")
@click.option("--word", help="A word that was played.")
@terms.mode_option
@click.option("--since", type=terms.time, help="From this date or time on. UTC unless it has a zone.")
@click.option("--until", type=terms.time, help="Before this date or time.")
@click.option("--limit", type=click.IntRange(1, LARGEST_PAGE), default=20, show_default=True)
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


@click.command()
@click.argument("match", type=terms.match_id, required=False)
@click.option("--status", type=click.Choice(get_args(ReportStatus)), help="Default: open, or any for MATCH.")
@click.option("--after", type=click.IntRange(0, LARGEST_NUMBER), default=0, help="Only later report numbers.")
@json_option
@connected
async def reports(
    service: Service, match: str | None, status: ReportStatus | None, after: int, as_json: bool
) -> None:
    """List the players' reports that wait, oldest first, or those of one MATCH."""
    page = await queue.page(service.db, ListReports(status or (None if match else "open"), match, after))
    if as_json:
        print_json(page)
        return
    print_table(
        ("report", "at (UTC)", "match", "from", "status", "reason", "note"),
        [(r.id, stamp(r.at), r.match, r.player.name, r.status, r.reason, r.note) for r in page.reports],
    )
    say(f"{page.open} open." + (f" For more, add: --after {page.next}" if page.next else ""))


@click.command()
@click.argument("report", type=click.IntRange(1, LARGEST_NUMBER))
@click.argument("status", type=click.Choice(("upheld", "dismissed")))
@click.option("--reason", type=terms.reason, required=True, help="Why, for the record.")
@operator_option
@json_option
@connected
async def resolve(
    service: Service,
    report: int,
    status: Literal["upheld", "dismissed"],
    reason: str,
    operator: str,
    as_json: bool,
) -> None:
    """Take a report off the queue. Upholding it does not void its match."""
    resolved = await queue.resolve(service.db, ResolveReport(report, operator, ResolveBody(status, reason)))
    if as_json:
        print_json(resolved)
    else:
        say(f"Report {report} is {status}.")


@click.command()
@json_option
@connected
async def signals(service: Service, as_json: bool) -> None:
    """List pairs whose rated matches look like rating farming. A signal proves nothing by itself."""
    found = await service.bus.ask(FindFarming())
    if as_json:
        print_json(found)
        return
    for pair in found.pairs:
        first, second = (f"{player.name} ({player.id})" for player in pair.players)
        say(f"{first} and {second}")
        wins = "{} and {}".format(*pair.quick_wins)
        say(f"  {pair.matches} rated matches, the last at {stamp(pair.last_at)} UTC; quick wins: {wins}")
        say(f"  for example: {' '.join(pair.examples)}")
    if not found.pairs:
        say("No pair looks like rating farming.")


@click.command()
@click.argument("player")
@terms.mode_option
@click.option("--limit", type=click.IntRange(1, MOST_MATCHES), default=10, show_default=True)
@json_option
@connected
async def agreement(service: Service, player: str, mode: Mode | None, limit: int, as_json: bool) -> None:
    """Show how often PLAYER chose as the engine would in their latest matches. It is a signal, not proof."""
    account = await search.player_in(service.db, player)
    latest = await service.bus.ask(SearchMatches(player=account, mode=mode, limit=limit))
    request = MeasureAgreement(account, [match.id for match in latest.matches])
    with progress("Matches reviewed", len(request.matches)) as show:
        for _ in range(_MOST_AGREEMENT_TRIES):
            measured = await service.bus.ask(request, PATIENCE_SECONDS + 2)
            show(len(request.matches) - len(measured.pending))
            if not measured.pending:
                break
    if as_json:
        print_json(measured)
        return
    rows = [(match.match, *_figures(match.accuracy)) for match in measured.matches]
    headers = ("match", "words", "engine's best", "rare", "agreement", "mean loss")
    print_table(headers, [*rows, ("in all", *_figures(measured.total))])
    if measured.pending:
        say(f"{len(measured.pending)} more are not reviewed yet. Run this again to count them.")


def _figures(accuracy: Accuracy) -> tuple[object, ...]:
    shares = ("" if share is None else f"{share:.0%}" for share in (accuracy.agreement, accuracy.mean_loss))
    return accuracy.words, accuracy.best, accuracy.rare, *shares
