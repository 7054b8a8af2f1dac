from pathlib import Path
from typing import get_args

import msgspec
import pytest
from click.testing import CliRunner

from qorgan_cli.main import main
from qorgan_contracts.events import Entry, Event

ROOT = Path(__file__).parents[2]


def test_the_committed_documents_are_current(tmp_path):
    assert CliRunner().invoke(main, ["contracts", str(tmp_path)], catch_exceptions=False).exit_code == 0
    for name in ("openapi.json", "asyncapi.json"):
        if (tmp_path / name).read_bytes() != (ROOT / "contracts" / name).read_bytes():
            pytest.fail(f"contracts/{name} is stale: run `make contracts`")


def test_a_stored_sample_of_every_event_decodes_with_nothing_lost():
    kinds = set()
    for line in (ROOT / "tests/fixtures/events-v1.jsonl").read_bytes().splitlines():
        stored, entry = msgspec.json.decode(line), msgspec.json.decode(line, type=Entry)
        assert stored["event"].items() <= msgspec.json.decode(msgspec.json.encode(entry.event)).items()
        kinds.add(type(entry.event))
    assert kinds == set(get_args(Event))
