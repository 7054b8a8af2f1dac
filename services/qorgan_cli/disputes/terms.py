"""How the dispute commands read their arguments, and the phrases that they share."""

from datetime import UTC, datetime
from typing import Any, get_args

import click
import msgspec

from qorgan_audit.search import match_in
from qorgan_cli.desk import printable
from qorgan_contracts.audit import Audit, Finding
from qorgan_contracts.disputes import Reason
from qorgan_contracts.problems import Problem
from qorgan_contracts.scalars import Mode

mode_option = click.option("--mode", type=click.Choice(get_args(Mode)), help="Only matches of this mode.")


def match_id(text: str) -> str:
    try:
        return match_in(text)
    except Problem as problem:
        raise ValueError(problem.detail) from None


def time(text: str) -> datetime:
    try:
        given = datetime.fromisoformat(text)
        return given.replace(tzinfo=given.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError(
            "Write it as 2026-03-21, 2026-03-21T18:30 (UTC) or 2026-03-21T23:30+05:00."
        ) from None


def reason(text: str) -> Any:
    try:
        return msgspec.json.decode(msgspec.json.encode(text), type=Reason)
    except (msgspec.ValidationError, UnicodeError):
        raise ValueError("A reason is 1 to 500 characters of text.") from None


def say(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def stamp(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S}" if moment else ""


def describe(finding: Finding) -> str:
    where = f"match {finding.match}" if finding.match else "the list of endings"
    event = f", event {finding.seq}" if finding.seq else ""
    return f"FAILED: {where}{event} ({finding.code}). {finding.reason}"


def print_audit(audit: Audit) -> None:
    if audit.finding:
        say(describe(audit.finding))
        return
    say(f"OK: match {audit.match} is {audit.state}, and its {audit.events} events hold.")
    say(f"Last hash: {audit.hash}")
    if audit.key:
        say(f"Signed by: {audit.key}")
    for sentence in audit.unchecked:
        say(f"Note: {sentence}")
