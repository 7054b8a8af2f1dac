"""A private PostgreSQL, reached through a socket in a folder that nobody else can enter."""

import fcntl
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from qorgan_cli.launcher.child import Child, spawn
from qorgan_cli.launcher.programs import find_postgres
from qorgan_contracts.problems import Problem

_SETTINGS = {
    "max_connections": "300",
    "shared_buffers": "256MB",
    "max_wal_size": "1GB",
    "log_checkpoints": "off",
    "log_min_messages": "fatal",
    "log_min_error_statement": "panic",
}
_ACCESS = "local all all trust\nlocal replication all trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
_SURVIVORS_SECONDS = 10


class Postgres(Child):
    def __init__(self, folder: Path, sql_port: int | None = None) -> None:
        """`sql_port` opens it on the loopback address to logins with a password, which its owner lacks."""
        self._host, self._port = ("127.0.0.1", sql_port) if sql_port else ("", 5432)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder, self._cluster = folder, folder / "cluster"
        version_file = self._cluster / "PG_VERSION"
        self.programs = find_postgres(version_file.read_text().strip() if version_file.exists() else None)
        self._sockets = self._fresh_socket_folder()
        self.url = f"postgresql://qorgan@/postgres?host={quote(str(self._sockets))}&port={self._port}"
        self._as_owner: dict[str, Any] = {}
        if os.geteuid() == 0:
            self._hand_over()
        super().__init__("postgres", (), signal.SIGINT)

    @property
    def exists(self) -> bool:
        return self._cluster.exists()

    def start(self, **more_settings: str) -> None:
        handle = os.open(self._folder, os.O_RDONLY)
        try:
            self._await_survivors(handle)
            # Postgres will not run as root, and its user may be unable to walk down to a folder of root's.
            base = f"/proc/self/fd/{handle}" if self._as_owner else str(self._folder)
            options = {"pass_fds": [handle], "cwd": "/", **self._as_owner}
            if not self.exists:
                self._create(base, options)
            # A stale lock file may name a process id that is in use again. No survivor is left to guard.
            (self._cluster / "postmaster.pid").unlink(missing_ok=True)
            (self._sockets / f".s.PGSQL.{self._port}.lock").unlink(missing_ok=True)
            (self._cluster / "pg_hba.conf").write_text(_ACCESS)
            address = {"listen_addresses": self._host, "port": self._port}
            settings = {**_SETTINGS, **more_settings, **address, "unix_socket_directories": self._sockets}
            flags = [f"--{name}={value}" for name, value in settings.items()]
            self.process = spawn(
                [str(self.programs / "postgres"), "-D", f"{base}/cluster", *flags], **options
            )
        finally:
            os.close(handle)

    def wait_until_ready(self) -> None:
        while self.running:
            with suppress(FileNotFoundError):
                if "ready" in (self._cluster / "postmaster.pid").read_text().split():
                    return
            time.sleep(0.02)
        raise Problem(503, "unavailable", "Postgres did not start. Its messages are above.")

    def remove_socket(self) -> None:
        shutil.rmtree(self._sockets, ignore_errors=True)

    def _fresh_socket_folder(self) -> Path:
        """A socket's path has about 100 bytes, too few for many a data directory."""
        link = self._folder / "sockets"
        with suppress(OSError):
            for leftover in link.glob(".s.PGSQL.*"):
                leftover.unlink()
            link.readlink().rmdir()
        link.unlink(missing_ok=True)
        link.symlink_to(tempfile.mkdtemp(prefix="qorgan-", dir="/tmp"))
        return link.readlink()

    def _hand_over(self) -> None:
        try:
            owner = pwd.getpwnam("postgres")
        except KeyError:
            owner = pwd.getpwnam("nobody")
        self._as_owner = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        copied_in = self._cluster.exists() and self._cluster.stat().st_uid != owner.pw_uid
        for path in (self._sockets, self._folder, *(self._folder.rglob("*") if copied_in else ())):
            os.lchown(path, owner.pw_uid, owner.pw_gid)

    def _await_survivors(self, handle: int) -> None:
        """Every process of the server inherits this lock, so it is free only when the last has gone."""
        give_up = time.monotonic() + _SURVIVORS_SECONDS
        while time.monotonic() < give_up:
            with suppress(BlockingIOError):
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            time.sleep(0.05)
        raise Problem(
            503, "unavailable", f"An earlier Postgres is still running in {self._cluster}. Stop it first."
        )

    def _create(self, base: str, options: dict[str, Any]) -> None:
        """Made under another name, so that an interrupted first start leaves no half cluster."""
        unfinished = self._folder / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        flags = ["--username=qorgan", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        command = [str(self.programs / "initdb"), *flags, f"{base}/unfinished"]
        if spawn(command, stdout=subprocess.DEVNULL, **options).wait():
            raise Problem(503, "unavailable", "initdb failed. Its messages are above.")
        unfinished.rename(self._cluster)
