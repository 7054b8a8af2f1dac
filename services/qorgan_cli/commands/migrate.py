"""Bring the database up to date."""

import click
import uvloop

from qorgan_cli.desk import database_of, json_option, print_json
from qorgan_cli.services import PACKAGES
from qorgan_runtime import settings
from qorgan_runtime.migrate import migrate


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Apply the migrations that the database lacks. It is safe to run at any time, and twice at once."""

    async def run() -> list[str]:
        async with database_of(settings.load()) as db:
            return await migrate(db, PACKAGES)

    applied = uvloop.run(run())
    if as_json:
        print_json({"applied": applied})
    else:
        click.echo("\n".join(f"applied {name}" for name in applied) or "The database is up to date.")
