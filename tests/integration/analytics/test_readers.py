from contextlib import asynccontextmanager
from uuid import uuid4

import asyncpg
import pytest

from qorgan_analytics import readers
from qorgan_cli.services import PACKAGES
from qorgan_contracts.problems import Problem
from qorgan_runtime.migrate import migrate
from tests.support.servers import create_database, database_name, execute


@asynccontextmanager
async def connection(url, user, password):
    db = await asyncpg.connect(url, user=user, password=password)
    try:
        yield db
    finally:
        await db.close()


async def test_a_reader_sees_the_views_of_its_own_database_and_nothing_else(
    tester, settings, postgres_url, template
):
    name, other_url = f"grafana_{uuid4().hex}", await create_database(postgres_url, template)
    async with tester.db.acquire() as owner:
        password = await readers.add(owner, name)
        assert await readers.names(owner) == [name]
        async with connection(settings.database_url, name, password) as db:
            views = await db.fetch("SELECT viewname FROM pg_views WHERE schemaname = 'reports'")
            assert len(views) == 8
            for (view,) in views:
                assert await db.fetch(f"TABLE {view}") == []
            await db.execute("SET default_transaction_read_only = off")
            for forbidden in ("TABLE players.sessions", "TABLE match.log", "DELETE FROM refused_words"):
                with pytest.raises(asyncpg.InsufficientPrivilegeError):
                    await db.execute(forbidden)
        async with connection(other_url, name, password) as db:
            with pytest.raises(asyncpg.InsufficientPrivilegeError):
                await db.execute("TABLE reports.matches")

        itself = await owner.fetchval("SELECT current_user")
        for refused in (itself, 'x"; --', "pg_x", "public"):
            with pytest.raises(Problem):
                await readers.add(owner, refused)
        with pytest.raises(Problem, match="No reader"):
            await readers.remove(owner, itself)
        await readers.remove(owner, name)
        assert await readers.names(owner) == []
        shared = "SELECT rolcanlogin, rolpassword FROM pg_authid WHERE rolname = 'qorgan_reader'"
        assert tuple(await owner.fetchrow(shared)) == (False, None)


async def test_migrations_succeed_for_a_user_who_cannot_create_roles(postgres_url, template):
    url, user = await create_database(postgres_url), f"owner_{uuid4().hex}"
    await execute(
        postgres_url,
        f"CREATE ROLE {user} LOGIN PASSWORD 'x'; ALTER DATABASE {database_name(url)} OWNER TO {user}",
    )
    async with asyncpg.create_pool(url, user=user, password="x", min_size=1) as pool:
        assert "qorgan_analytics/002_reports.sql" in await migrate(pool, PACKAGES)
        async with pool.acquire() as db:
            with pytest.raises(Problem, match="cannot create roles"):
                await readers.add(db, "grafana")
