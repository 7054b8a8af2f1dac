"""Finds the system's own Postgres and NATS."""

import os
import re
import shutil
import sys
from pathlib import Path

from qorgan_contracts.problems import Problem

_POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
)


def find_postgres(major: str | None = None) -> Path:
    """The folder of the newest Postgres, or of the major version that made an existing cluster."""
    found = {
        re.findall(r"\d+", str(folder))[-1]: folder
        for pattern in _POSTGRES_FOLDERS
        for folder in Path("/").glob(pattern)
        if (folder / "initdb").exists()
    }
    if major in found:
        return found[major]
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    if found:
        return found[max(found, key=int)]
    raise _missing("PostgreSQL", "postgresql", "postgresql@15")


def find_nats() -> Path:
    # Debian puts it in /usr/sbin, which is not on an ordinary user's PATH.
    if program := shutil.which("nats-server", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])):
        return Path(program)
    raise _missing("nats-server", "nats-server", "nats-server")


def _missing(name: str, debian: str, homebrew: str) -> Problem:
    install = f"brew install {homebrew}" if sys.platform == "darwin" else f"sudo apt-get install {debian}"
    return Problem(503, "not_installed", f"{name} is not installed. Install it with: {install}")
