"""Applies each package's `migrations/*.sql` once, in name order."""

from collections.abc import Sequence
from importlib.resources import files

from qorgan_runtime.database import Pool

_LOCK = int.from_bytes(b"qorgan")
_LONGEST_SECONDS = 3600
_PREPARE = """
    CREATE SCHEMA IF NOT EXISTS runtime;
    CREATE TABLE IF NOT EXISTS runtime.migrations (
        name text PRIMARY KEY,
        applied_at timestamptz NOT NULL DEFAULT now()
    )
"""


async def migrate(pool: Pool, packages: Sequence[str]) -> list[str]:
    """Returns the names of those applied. All go in one transaction, and replicas take turns."""
    async with pool.acquire() as db, db.transaction():
        await db.execute("SELECT pg_advisory_xact_lock($1)", _LOCK, timeout=_LONGEST_SECONDS)
        await db.execute(_PREPARE)
        done = {row["name"] for row in await db.fetch("SELECT name FROM runtime.migrations")}
        applied = []
        for package in ("qorgan_runtime", *packages):
            folder = files(package) / "migrations"
            for script in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda file: file.name):
                name = f"{package}/{script.name}"
                if name.endswith(".sql") and name not in done:
                    await db.execute(script.read_text(encoding="utf-8"), timeout=_LONGEST_SECONDS)
                    await db.execute("INSERT INTO runtime.migrations (name) VALUES ($1)", name)
                    applied.append(name)
        return applied
