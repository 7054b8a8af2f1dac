"""Make a new installation from a backup."""

import os
from contextlib import nullcontext
from pathlib import Path

import click

from qorgan_cli import backups
from qorgan_cli.desk import progress
from qorgan_cli.launcher.files import write_private
from qorgan_runtime import settings
from qorgan_runtime.chain import Signer


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--data-dir", help="Where data and secrets will be kept.  [default: QORGAN_DATA_DIR, or .qorgan]"
)
def command(file: Path, data_dir: str | None) -> None:
    """Restore FILE, made by `qorgan backup`, into a new data directory. Then run `qorgan up`.

    With QORGAN_DATABASE_URL it restores into that database, which must be empty. It overwrites nothing.
    """
    given, backup = settings.from_variables(os.environ), backups.read(file)
    folder = Path(data_dir or given.data_dir).resolve()
    with nullcontext(given.database_url) if given.database_url else backups.private_database(folder) as url:
        if backups.holds_qorgan(url):
            place = "That database" if given.database_url else folder
            raise click.ClickException(f"{place} holds an installation already. Restore into a new one.")
        # The key comes first: with the data alone, `up` would make a new one.
        if backup.signing_key and not backups.key_of(given, folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_private(folder / backups.KEY, backup.signing_key)
        with progress("Bytes restored", backup.dump_size) as show:
            backups.load(backup, url, show)

    click.echo(f"Restored the backup of {backup.manifest.made_at:%Y-%m-%d %H:%M:%S} UTC.")
    key = backups.key_of(given, folder)
    if others := [one for one in backup.manifest.public_keys if not key or one != Signer(key).public_key]:
        click.echo(f"Other keys signed its matches. For audits, set QORGAN_TRUSTED_KEYS={','.join(others)}")
    click.echo(f"Start it with: qorgan up --data-dir {folder}")
