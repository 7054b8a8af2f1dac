"""Postgres logins that can read the views in `reports` of this database, and nothing else."""

import hashlib
import hmac
import re
import secrets
from base64 import b64encode

import asyncpg

from qorgan_contracts.problems import Problem
from qorgan_runtime.database import Connection

MOST_CONNECTIONS = 10
LONGEST_QUERY = "60s"
_NAME = re.compile(r"(?!pg_|public$|none$)[a-z][a-z0-9_]{0,39}")
_SCRAM_ROUNDS = 4096
# A role belongs to the whole cluster. The comment tells ours from those that we must never touch.
_MARK = "'Reads the Qorgan reports in ' || current_database()"


async def add(db: Connection, name: str) -> str:
    """Returns its password. Call it in a transaction."""
    if not _NAME.fullmatch(name):
        rule = (
            "A name is up to 40 lower-case letters, digits and underscores, and is not reserved by Postgres."
        )
        raise Problem(400, "invalid_request", rule)
    password = secrets.token_urlsafe(24)
    mark = await db.fetchval(f"SELECT quote_literal({_MARK})")
    try:
        await db.execute(
            f"""
            CREATE ROLE "{name}" LOGIN CONNECTION LIMIT {MOST_CONNECTIONS} PASSWORD '{_verifier(password)}';
            COMMENT ON ROLE "{name}" IS {mark};
            ALTER ROLE "{name}" SET search_path = reports;
            ALTER ROLE "{name}" SET timezone = 'UTC';
            ALTER ROLE "{name}" SET default_transaction_read_only = on;
            ALTER ROLE "{name}" SET statement_timeout = '{LONGEST_QUERY}';
            ALTER ROLE "{name}" SET idle_in_transaction_session_timeout = '{LONGEST_QUERY}';
            CALL analytics.admit_reader('{name}')
            """
        )
    except asyncpg.DuplicateObjectError:
        raise Problem(409, "name_taken", f"Postgres has a role called {name} already.") from None
    except asyncpg.InsufficientPrivilegeError:
        advice = f"Have an administrator create {name}, then run: CALL analytics.admit_reader('{name}')"
        raise Problem(403, "forbidden", f"Qorgan's database user cannot create roles. {advice}") from None
    return password


async def remove(db: Connection, name: str) -> None:
    """Its open connections can read nothing more. Call it in a transaction."""
    if name not in await names(db):
        raise Problem(404, "not_found", f"No reader is called {name}.")
    await db.execute(
        f"""
        ALTER DEFAULT PRIVILEGES IN SCHEMA reports REVOKE ALL ON TABLES FROM "{name}";
        REVOKE ALL ON ALL TABLES IN SCHEMA reports FROM "{name}";
        REVOKE ALL ON SCHEMA reports FROM "{name}";
        DROP ROLE "{name}"
        """
    )


async def names(db: Connection) -> list[str]:
    query = f"SELECT rolname FROM pg_roles WHERE shobj_description(oid, 'pg_authid') = {_MARK} ORDER BY 1"
    return [row[0] for row in await db.fetch(query)]


def _verifier(password: str) -> str:
    """SCRAM-SHA-256 as Postgres stores it, so that the password itself reaches no server log."""
    salt = secrets.token_bytes(16)
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, _SCRAM_ROUNDS)
    stored = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest()
    server = hmac.digest(salted, b"Server Key", "sha256")
    return "SCRAM-SHA-256${}:{}${}:{}".format(
        _SCRAM_ROUNDS, *(b64encode(x).decode() for x in (salt, stored, server))
    )
