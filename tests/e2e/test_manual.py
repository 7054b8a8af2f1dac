"""The manual's examples run, and what it names exists."""

import re
import subprocess
import sys
from pathlib import Path

import asyncpg
import click
import pytest

from qorgan_cli.main import main
from tests.support.play import start_friendly

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def example(page, language, stack):
    [code] = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    return code.replace("http://127.0.0.1:8000", stack.url)


def test_the_client_example_plays_a_match_to_its_end(stack, tmp_path):
    (tmp_path / "words.tsv").write_text(stack.cli("lexicon", "export").stdout, "utf-8")
    program = example("README.md", "python", stack)
    printed = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert "Result(winner=" in printed.stdout, printed.stderr


def test_the_curl_example_starts_a_match_and_leaves_it(stack):
    printed = subprocess.run(
        ["sh", "-ec", example("docs/api.md", "sh", stack)], capture_output=True, text=True
    )
    assert "'reason': 'resigned'" in printed.stdout, printed.stderr


async def test_the_sql_example_reads_events(stack, guest):
    await start_friendly(await guest(stack.url), await guest(stack.url))
    db = await asyncpg.connect(stack.database_url)
    [(seq, event), *_] = await db.fetch(example("docs/architecture.md", "sql", stack))
    await db.close()
    assert (seq, "match_started" in event) == (1, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_targets_commands_and_their_options_exist(page):
    text = page.read_text("utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', text):
        assert (page.parent / link).exists(), link

    makefiles = "".join(
        path.read_text("utf-8") for path in (ROOT / "Makefile", *ROOT.glob("tests/*/targets.mk"))
    )
    targets = " ".join(re.findall(r"^([\w -]+):(?!=)", makefiles, re.MULTILINE)).split()
    assert set(re.findall(r"(?:`|^ *)make ([a-z][a-z-]*[a-z])(?![\w-])", text, re.MULTILINE)) <= set(targets)

    for line in re.findall(r"(?:`|^ +|^|/)qorgan ([a-z][^`\n#>|]*)", text, re.MULTILINE):
        command, words = main, line.split()
        while isinstance(command, click.Group) and words and re.fullmatch("[a-z][a-z-]*", words[0]):
            command = command.get_command(None, words.pop(0))
            assert command, line
        options = {
            name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)
        }
        if not isinstance(command, click.Group):
            assert set(re.findall(r"--[a-z-]+", line)) <= options | {"--help"}, line
