"""How the dispute commands read their arguments, and the phrases that they share."""

from typing import get_args

import click

from qorgan_audit.search import match_in
from qorgan_cli.desk import say
from qorgan_contracts.audit import Audit, Finding
from qorgan_contracts.problems import Problem
from qorgan_contracts.scalars import Mode

mode_option = click.option("--mode", type=click.Choice(get_args(Mode)), help="Only matches of this mode.")


def match_id(text: str) -> str:
    try:
        return match_in(text)
    except Problem as problem:
        raise ValueError(problem.detail) from None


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
