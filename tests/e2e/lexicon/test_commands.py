"""These change words, so they run beside a lexicon service of their own and not on the shared stack."""

import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from qorgan_contracts.lexicon import LookUp
from qorgan_contracts.suggestions import Suggest
from qorgan_lexicon.downloads import OPEN_DICTIONARIES
from tests.support.mirror import mirror_of
from tests.support.stack import QORGAN
from tests.support.table import new_id

FIXTURES = Path(__file__).parents[2] / "fixtures/lexicon"


@pytest.fixture
async def lexicon(start, settings, tmp_path):
    service = await start("lexicon")
    environment = os.environ | {
        "QORGAN_DATA_DIR": str(tmp_path),
        "QORGAN_DATABASE_URL": settings.database_url,
        "QORGAN_NATS_URL": settings.nats_url,
        "NO_PROXY": "127.0.0.1",
    }

    async def cli(*arguments, status=0):
        command = [QORGAN, "lexicon", *map(str, arguments)]
        done = await asyncio.to_thread(
            subprocess.run, command, env=environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr if status else done.stdout

    service.cli = cli
    return service


@pytest.fixture
def mirror(tmp_path):
    with mirror_of(tmp_path) as address:
        yield address


async def test_a_table_is_imported_exported_and_reverted(lexicon):
    report = json.loads(await lexicon.cli("import", FIXTURES / "words.csv", "--source", "Сөздік", "--json"))
    assert (report["words"], report["meanings"], report["version"]) == (5, 15, 2)
    exported = (await lexicon.cli("export")).splitlines()
    assert exported[0] == "word\tclass\tmark"
    assert "хайпшыл\tadjective\t" in exported
    await lexicon.cli("revert", report["id"])
    assert "does not play at version 3" in await lexicon.cli("show", "хайпшыл")


async def test_a_suggestion_is_approved_and_its_word_barred(lexicon):
    asked = await lexicon.bus.ask(Suggest(new_id(), "хайпшыл", "\x1b[2Jжаңа сөз"))
    queue = await lexicon.cli("suggestions")
    assert asked.id in queue
    assert "\x1b" not in queue
    await lexicon.cli("approve", asked.id, "--class", "сын есім", "--meaning", "en:attention-seeking")
    word = json.loads(await lexicon.cli("bar", "хайпшыл", "--reason", "Slang", "--json"))["entry"]
    assert (word["playable"], word["barred"], word["classes"]) == (True, True, ["adjective"])
    assert word["meanings"][0]["language"] == "en"


async def test_pull_imports_nothing_until_every_download_succeeds(lexicon, mirror, tmp_path):
    pull = ("pull", "eng-kaz", "wiktionary", "--mirror", mirror)
    shutil.copy(FIXTURES / "eng-kaz.dix", tmp_path / OPEN_DICTIONARIES["eng-kaz"].file)
    assert "answered 404" in await lexicon.cli(*pull, status=1)
    assert all(meaning.model_written for meaning in (await lexicon.bus.ask(LookUp("қала"))).meanings)

    shutil.copy(FIXTURES / "kaikki.jsonl", tmp_path / OPEN_DICTIONARIES["wiktionary"].file)
    await lexicon.cli(*pull)
    meanings = (await lexicon.bus.ask(LookUp("қала"))).meanings
    assert [(meaning.text, meaning.source, meaning.translation) for meaning in meanings[:2]] == [
        ("large town", "Wiktionary (CC BY-SA)", True),
        ("big town", "Apertium eng-kaz (GPL-3)", True),
    ]
