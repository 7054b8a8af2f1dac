"""The entry point. A command's module is imported only when it is used, so that each starts quickly."""

import ast
import gc
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from qorgan_cli import commands
lazy from qorgan_contracts.problems import Problem


class _Commands(click.Group):
    """Each module in `commands` is the command of that name, and calls it `command`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(found.name for found in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Summaries are the modules' docstrings, read without importing them."""
        rows = []
        for name in self.list_commands(ctx):
            source = Path(commands.__path__[0], f"{name}.py").read_text(encoding="utf-8")
            rows.append((name, (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]))
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Bytes that are not text could be neither stored nor sent."""
        try:
            "".join(args).encode()
        except UnicodeEncodeError:
            raise click.UsageError("An argument is not UTF-8. Check the terminal's encoding.", ctx) from None
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Imports, large files and rebuilds make millions of objects that stay: collect seldom.
        gc.set_threshold(200_000)
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(problem.detail) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="qorgan")
def main() -> None:
    """Qorgan, a two-player Kazakh word game. Begin with `qorgan up`.

    The other commands find a running `up` through QORGAN_DATA_DIR (default: .qorgan), or any installation
    through QORGAN_DATABASE_URL and QORGAN_NATS_URL.
    """
