"""A replay in the terminal."""

from datetime import UTC

import click

from qorgan_audit.replay import replay as replay_of
from qorgan_cli.desk import connected, json_option, print_json, print_table, say, stamp
from qorgan_cli.disputes import terms
from qorgan_contracts.disputes import Replay, Step
from qorgan_rules.cells import CELLS, SIDE
from qorgan_runtime.service import Service

_COLOURS = {"0": "cyan", "1": "yellow", ".": None}
_SHOWS_A_BOARD = ("match_started", "word_played", "refused")


@click.command()
@click.argument("match", type=terms.match_id)
@click.option("--step", type=click.IntRange(1), help="Draw the board at this step, not the last.")
@click.option("--boards", is_flag=True, help="Draw the board at every word and refused attempt.")
@json_option
@connected
async def replay(service: Service, match: str, step: int | None, boards: bool, as_json: bool) -> None:
    """Show the timeline of MATCH, an id or a link, with its board, rating effect and audit.

    The timeline has every event, refused attempt, connect and disconnect, each with the server's time, the
    seconds left on the clock and the lexicon version.
    """
    shown = await replay_of(service, match)
    if step and step > len(shown.steps):
        raise click.BadParameter(f"This match has {len(shown.steps)} steps.", param_hint="--step")
    if as_json:
        print_json(shown)
        return
    clock = f"{shown.turn_seconds} s a turn" if shown.turn_seconds else "untimed"
    started = next(one.at for one in shown.steps if one.kind == "match_started")
    say(f"Match {shown.id}: {shown.mode}, {clock}, started {stamp(started)} UTC")
    for seat, player in enumerate(shown.players):
        say(f"Seat {seat}: {player.name} ({player.id})")
    click.echo()
    _print_timeline(shown.steps)
    for number, one in enumerate(shown.steps, 1):
        if number == (step or len(shown.steps)) or (boards and one.kind in _SHOWS_A_BOARD):
            click.echo()
            say(f"Step {number}, score {one.score[0]}:{one.score[1]}. {one.text}")
            _print_board(shown.letters, one)
    click.echo("Each cell: its number, letter and owner's seat; * is protected, [ ] is in the step's word.\n")
    _print_rating(shown)
    terms.print_audit(shown.audit)
    for warning in shown.warnings:
        say(f"Note: {warning}")


def _print_timeline(steps: list[Step]) -> None:
    one_day = steps[0].at.date() == steps[-1].at.date()
    pattern = "%H:%M:%S.%f" if one_day else "%Y-%m-%d %H:%M:%S.%f"
    rows = [
        (
            number,
            step.at.astimezone(UTC).strftime(pattern)[:-3],
            step.seq if step.kind not in ("refused", "connected", "disconnected") else None,
            step.turn,
            step.seat,
            None if step.seconds_left is None else f"{step.seconds_left:.1f} s",
            step.lexicon,
            step.text + (f" Cells {' '.join(map(str, step.cells))}." if step.cells else ""),
        )
        for number, step in enumerate(steps, 1)
    ]
    print_table(("step", "time (UTC)", "event", "turn", "seat", "left", "lexicon", "what happened"), rows)


def _print_board(letters: str, step: Step) -> None:
    def drawn(cell: int) -> str:
        owner = step.owners[cell]
        letter = letters[cell].upper() if letters[cell].isprintable() else "?"
        face = f"{letter}{owner.replace('.', ' ')}{'*' if cell in step.protected else ' '}"
        face = click.style(f"[{face}]" if cell in step.cells else f" {face} ", fg=_COLOURS[owner])
        return click.style(f"{cell:>4}", dim=True) + face

    for first in range(0, CELLS, SIDE):
        click.echo("".join(drawn(cell) for cell in range(first, first + SIDE)))


def _print_rating(shown: Replay) -> None:
    if shown.rating is None:
        return
    say(f"Rating: {shown.rating.detail}")
    for player, side in zip(shown.players, shown.rating.players or (), strict=False):
        say(f"  {player.name}: {side.before.value:.1f} → {side.after.value:.1f} ({side.change:+.1f})")
