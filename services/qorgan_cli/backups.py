"""A backup: a zip file that holds `pg_dump`'s archive of the database, and the keys that go with it."""

import os
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

import msgspec
import uvloop
from msgspec import Struct

from qorgan_audit.keys import trusted_keys
from qorgan_cli.desk import database_of
from qorgan_cli.launcher.files import signing_key
from qorgan_cli.launcher.postgres import Postgres
from qorgan_cli.launcher.programs import find_postgres
from qorgan_cli.launcher.stack import claim
from qorgan_contracts.problems import Problem
from qorgan_runtime.settings import Settings

DUMP, MANIFEST, KEY = "database.dump", "backup.json", "signing.key"
_PIECE = 1024 * 1024
# Roles belong to a cluster, and the one that is restored into may have others.
_NO_ROLES = ("--no-owner", "--no-privileges")
# A new cluster has no standby or archive, so its tables can be synced at the commit instead of logged.
_FIRST_FILLING = {"wal_level": "minimal", "max_wal_senders": "0"}


class Manifest(Struct, frozen=True):
    format: Literal[1]
    made_at: datetime
    public_keys: list[str]
    """The signing key's, then those of earlier ones."""


class Backup(Struct, frozen=True):
    path: Path
    manifest: Manifest
    signing_key: str | None
    dump_size: int


@contextmanager
def private_database(data_dir: Path) -> Iterator[str]:
    """Runs the Postgres of a data directory alone, and keeps `up` out meanwhile. Yields its URL."""
    with ExitStack() as stack:
        claim(data_dir, stack)
        postgres = Postgres(data_dir / "postgres")
        stack.callback(postgres.remove_socket)
        stack.callback(postgres.stop)
        postgres.start(**({} if postgres.exists else _FIRST_FILLING))
        postgres.wait_until_ready()
        yield postgres.url


def key_of(settings: Settings, data_dir: Path) -> str | None:
    """The one that `up` would sign with, unless it would make a new one."""
    return settings.signing_key or (signing_key(data_dir) if (data_dir / KEY).exists() else None)


def holds_qorgan(url: str) -> bool:
    return bool(_value(url, "SELECT to_regclass('runtime.migrations') IS NOT NULL"))


def write(settings: Settings, path: Path, *, with_key: bool, show: Callable[[int], None]) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    url = settings.required("database_url")
    manifest = Manifest(1, datetime.now(UTC), trusted_keys(settings))
    with (
        tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder,
        tempfile.NamedTemporaryFile(dir=folder, delete=False) as file,
    ):
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(MANIFEST, msgspec.json.encode(manifest))
            if with_key:
                archive.writestr(KEY, settings.required("signing_key"))
            with (
                archive.open(DUMP, "w", force_zip64=True) as dump,
                _running(
                    "pg_dump", url, "--format=custom", "--compress=1", stdout=subprocess.PIPE
                ) as pg_dump,
            ):
                while piece := pg_dump.stdout.read(_PIECE):
                    dump.write(piece)
                    show(file.tell())
        file.flush()
        os.fsync(file.fileno())
        Path(file.name).replace(path)
    return manifest


def read(path: Path) -> Backup:
    """Checks every byte against the zip's checksums."""
    try:
        with zipfile.ZipFile(path) as archive:
            if damaged := archive.testzip():
                raise zipfile.BadZipFile(f"{damaged} is damaged")
            manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
            key = archive.read(KEY).decode() if KEY in archive.namelist() else None
            return Backup(path, manifest, key, archive.getinfo(DUMP).file_size)
    except (zipfile.BadZipFile, KeyError, ValueError, EOFError, msgspec.DecodeError) as error:
        raise Problem(400, "bad_backup", f"{path} is not a whole backup of Qorgan: {error}.") from None


def load(backup: Backup, url: str, show: Callable[[int], None]) -> None:
    """In one transaction, so a restore that fails leaves the database empty."""
    with (
        zipfile.ZipFile(backup.path) as archive,
        archive.open(DUMP) as dump,
        _running("pg_restore", url, "--single-transaction", stdin=subprocess.PIPE) as pg_restore,
    ):
        while piece := dump.read(_PIECE):
            pg_restore.stdin.write(piece)
            show(dump.tell())
    # A dump has no statistics, and without them the first queries are planned badly.
    _value(url, "ANALYZE")


@contextmanager
def _running(program: str, url: str, *flags: str, **options: Any) -> Iterator[Any]:
    """The program of the server's own major version. Its command line, which all can see, has no password."""
    folder = find_postgres(str(_value(url, "SELECT current_setting('server_version_num')::int / 10000")))
    environment, password = dict(os.environ), urlsplit(url).password
    if password:
        environment["PGPASSWORD"] = unquote(password)
        url = url.replace(f":{password}@", "@", 1)
    command = [str(folder / program), f"--dbname={url}", "--no-password", *_NO_ROLES, *flags]
    # If it stops reading, its own message says why.
    with suppress(BrokenPipeError), subprocess.Popen(command, env=environment, **options) as process:
        yield process
    if process.returncode:
        raise Problem(503, "unavailable", f"{program} failed. Its messages are above.")


def _value(url: str, query: str) -> object:
    async def ask() -> object:
        async with database_of(Settings(database_url=url)) as db:
            return await db.fetchval(query)

    return uvloop.run(ask())
