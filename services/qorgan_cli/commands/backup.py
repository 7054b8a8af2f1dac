"""Save the database and the signing key in one file."""

import os
from contextlib import ExitStack
from pathlib import Path

import click
from msgspec.structs import replace

from qorgan_cli import backups
from qorgan_cli.desk import json_option, print_json, progress
from qorgan_contracts.problems import Problem
from qorgan_runtime import settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--without-key", is_flag=True, help="Leave the signing key out, if you keep it elsewhere.")
@json_option
def command(file: Path, without_key: bool, as_json: bool) -> None:
    """Save the database and the signing key in FILE, a new zip file that `qorgan restore` reads.

    Play goes on meanwhile, and the backup shows one instant. It works while `up` is stopped too.
    Keep it as you would a password: whoever has the key can sign a match's ending.
    """
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name.")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    with ExitStack() as stack:
        found = _installation(stack)
        if not backups.holds_qorgan(found.required("database_url")):
            raise click.ClickException("That database holds no Qorgan installation.")
        with progress("Bytes saved") as show:
            manifest = backups.write(found, file, with_key=not without_key, show=show)
    size = file.stat().st_size
    if as_json:
        print_json(
            {"file": str(file), "bytes": size, "made_at": manifest.made_at, "has_key": not without_key}
        )
    else:
        click.echo(f"Saved {file} ({size:,} bytes), {'without' if without_key else 'with'} the signing key.")


def _installation(stack: ExitStack) -> settings.Settings:
    given = settings.from_variables(os.environ)
    data_dir = Path(given.data_dir).resolve()
    key = backups.key_of(given, data_dir)
    if not given.database_url and (data_dir / "postgres").exists():
        try:
            url = stack.enter_context(backups.private_database(data_dir))
            return replace(given, database_url=url, signing_key=key)
        except Problem as problem:
            if problem.code != "already_running":
                raise
    found = settings.load()
    return replace(found, signing_key=found.signing_key or key)
