"""`qorgan backup` and `qorgan restore`, and the stored backup that every later version must open."""

import json
import stat
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from qorgan_client import Client
from qorgan_client.board import best_cells
from qorgan_contracts.events import ClockExtended
from tests.support.play import start_friendly, take_turn
from tests.support.servers import create_database, execute
from tests.support.stack import Stack
from tests.support.telegram import launch_data
from tests.support.waiting import eventually

FIXTURES = Path(__file__).parents[1] / "fixtures"
FEW = "bot=0,analytics=0"


async def extension_of(client, match):
    async def extensions():
        return [entry for entry in await client.events(match) if isinstance(entry.event, ClockExtended)]

    return (await eventually(extensions))[-1]


async def test_a_backup_restored_into_a_new_cluster_plays_on_with_the_time_given_back(tmp_path, guest, words):
    file = tmp_path / "backup.zip"
    with Stack(tmp_path / "old", FEW) as old:
        pair = [await guest(old.url), await guest(old.url)]
        finished, _ = await start_friendly(*pair)
        await pair[0].resign(finished)
        match, seats = await start_friendly(*pair, turn_seconds=60)
        match = await take_turn(match, seats[0], words)
        old.cli("backup", file)
        assert "Another `qorgan up`" in old.cli("restore", file, status=1).stderr
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "holds an installation already" in old.cli("restore", file, status=1).stderr
    assert "exists already" in old.cli("backup", file, status=1).stderr
    old.cli("backup", tmp_path / "stopped.zip", "--without-key")
    assert zipfile.ZipFile(tmp_path / "stopped.zip").namelist() == ["backup.json", "database.dump"]

    new = Stack(tmp_path / "new", FEW)
    new.cli("restore", file)
    with new:
        assert new.variables["QORGAN_SIGNING_KEY"] == old.variables["QORGAN_SIGNING_KEY"]
        async with Client(new.url, seats[1].token) as mover:
            extension = await extension_of(mover, match.id)
            restored = await mover.match(match.id)
            assert (restored.words, restored.owners) == (match.words, match.owners)
            assert restored.deadline > match.deadline
            assert restored.deadline - extension.at >= timedelta(seconds=30)
            assert (await take_turn(restored, mover, words)).turn == 2
        new.cli("match", "audit", "--all")


def test_a_damaged_backup_is_refused_and_nothing_is_made(tmp_path):
    whole, file, stack = (
        (FIXTURES / "backup-v1.zip").read_bytes(),
        tmp_path / "bad.zip",
        Stack(tmp_path / "new"),
    )
    middle = len(whole) // 2
    for damaged in (whole[:middle], whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]):
        file.write_bytes(damaged)
        assert "not a whole backup" in stack.cli("restore", file, status=1).stderr
    assert not stack.data_dir.exists()


@pytest.fixture
async def settings(settings, postgres_url, tmp_path):
    """The stored backup, restored. It has no key, so this is also a rotation to a new one."""
    stack, url = Stack(tmp_path / "data"), await create_database(postgres_url)
    stack.environment["QORGAN_DATABASE_URL"] = url
    told = stack.cli("restore", FIXTURES / "backup-v1.zip").stdout
    return replace(settings, database_url=url, trusted_keys=told.split("QORGAN_TRUSTED_KEYS=")[1].split()[0])


async def test_players_who_were_counted_as_active_stay_counted_through_the_migration(settings, start):
    await execute(
        settings.database_url,
        """INSERT INTO analytics.seen SELECT 'day', '2027-01-01', mode, md5(player)::uuid
        FROM (VALUES ('a', 'bot'), ('a', 'friendly'), ('a', 'all'), ('b', 'rated'), ('b', 'all'))
            AS _ (player, mode)""",
    )
    db = (await start("timer")).db
    counted = await db.fetch(
        "SELECT mode, count(*) FROM analytics.active JOIN analytics.modes ON modes & bits <> 0 GROUP BY 1"
    )
    assert dict(counted) == {"bot": 1, "friendly": 1, "rated": 1, "all": 2}


async def test_this_version_migrates_audits_and_plays_on_in_the_stored_backup(start_all):
    stored = json.loads((FIXTURES / "backup-v1.json").read_text("utf-8"))
    http, token = await start_all()
    async with Client(str(http.base_url), token) as operator, Client(str(http.base_url)) as mover:
        for id, ending in stored["endings"].items():
            assert (await operator.match(id)).hash == ending
        assert (await operator.match(stored["voided"])).voided
        assert (await http.get(f"/api/v1/players/{stored['rated']['id']}")).json() == stored["rated"]

        await extension_of(operator, stored["timed"])
        for id in (stored["timed"], stored["untimed"]):
            match = await operator.match(id)
            player = match.players[match.to_move].id
            assert (
                await mover.sign_in_with_telegram(launch_data(stored["telegram_ids"][player]))
            ).id == player
            match = await mover.play(match, best_cells(match, stored["words"]))
            assert (await mover.resign(match)).result.reason == "resigned"

        async def rated_again():
            rating = (await http.get(f"/api/v1/players/{stored['rated']['id']}")).json()["rating"]
            return rating["games"] == stored["rated"]["rating"]["games"] + 1

        await eventually(rated_again)
        assert (await mover.bot_match("easy")).result is None
        audit = await operator.audit_log()
        assert (audit.matches, audit.findings) == (len(stored["endings"]) + 3, [])
