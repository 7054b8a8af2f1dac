"""Settle disputes: find, replay, audit, export and void matches."""

import click

from qorgan_cli.disputes import auditing, finding, replaying, reporting, signals, voiding

command = click.Group(
    "match",
    help="Settle disputes. Wherever a MATCH is asked for, its link will do as well as its id.",
    commands=[
        finding.find,
        reporting.reports,
        reporting.resolve,
        signals.signals,
        signals.agreement,
        replaying.replay,
        auditing.audit,
        auditing.export,
        auditing.key,
        voiding.void,
        voiding.void_window,
    ],
)
