"""Signals for a person to judge: rating farming, and agreement with the engine."""

import click

from qorgan_audit import search
from qorgan_cli.desk import connected, json_option, print_json, print_table, progress, say, stamp
from qorgan_cli.disputes import terms
from qorgan_contracts.analytics import FindFarming, SearchMatches
from qorgan_contracts.review import MOST_MATCHES, PATIENCE_SECONDS, Accuracy, MeasureAgreement
from qorgan_contracts.scalars import Mode
from qorgan_runtime.service import Service

_MOST_AGREEMENT_TRIES = 30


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
@click.option(
    "--limit", type=click.IntRange(1, MOST_MATCHES), default=10, show_default=True, help="How many matches."
)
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
