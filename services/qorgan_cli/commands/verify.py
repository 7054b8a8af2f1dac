"""Check an exported match, with no server."""

import sys
from typing import BinaryIO

import click

from qorgan_audit.keys import public_key
from qorgan_audit.verify import LARGEST_EXPORT, verify
from qorgan_cli.desk import json_option, print_json
from qorgan_cli.disputes.terms import print_audit


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--key",
    "keys",
    multiple=True,
    metavar="KEY",
    help="Insist on this public key, as `qorgan match key` prints it. Repeat it to accept any of several.",
)
@json_option
def command(file: BinaryIO, keys: tuple[str, ...], as_json: bool) -> None:
    """Check FILE from `qorgan match export`, or - for standard input. Exits 1 on a finding.

    It names the key that signed the match. Without --key, that could be anyone's.
    """
    result = verify(file.read(LARGEST_EXPORT + 1), [public_key(key) for key in keys])
    if as_json:
        print_json(result)
    else:
        print_audit(result)
        if not result.finding:
            click.echo(
                f"File sealed by: {result.sealed_by}" + (", as required" if result.vouched_for else "")
            )
    if result.finding:
        sys.exit(1)
