import pwd

import click
import pytest
from click.testing import CliRunner

from qorgan_cli.main import main


def commands(command=main, path=()):
    yield path
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), (*path, name))


@pytest.fixture
def qorgan(tmp_path):
    """With no installation to find."""
    unset = dict.fromkeys(("QORGAN_DATABASE_URL", "QORGAN_NATS_URL", "QORGAN_OPERATOR"))
    runner = CliRunner(env={"QORGAN_DATA_DIR": str(tmp_path), **unset}, catch_exceptions=False)
    return lambda *arguments: runner.invoke(main, arguments)


def test_every_command_says_what_it_does(qorgan):
    for path in commands():
        done = qorgan(*path, "--help")
        _usage, summary, *_ = done.output.split("\n\n")
        assert (done.exit_code, summary.startswith("Options:")) == (0, False), path


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("analytics", "feed", "--cursor", "\udcff"), "not UTF-8"),
        (("match", "find", "--word", "\udcff"), "not UTF-8"),
        (("drain", "on", "--operator", " "), "Give your name"),
        (("rebuild", "ratings", "--operator", "x" * 101), "Give your name"),
        (("drain", "on", "--reason", "x" * 501), "1 to 500 characters"),
        (("analytics", "export", "matches", "--since", "yesterday"), "Write it as 2026-03-21"),
    ],
)
def test_a_bad_argument_is_refused_with_advice_before_anything_is_done(qorgan, arguments, advice):
    done = qorgan(*arguments)
    assert done.exit_code == 2
    assert advice in done.output


def test_a_user_with_no_name_is_asked_for_one(qorgan, monkeypatch):
    for name in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    done = qorgan("drain", "on")
    assert done.exit_code == 2
    assert "QORGAN_OPERATOR" in done.output
