import pytest

from qorgan_audit.keys import trusted_keys
from qorgan_audit.whole_log import audit_match, audit_page, page_bounds
from qorgan_contracts.lexicon import LEXICON_CHANGES, LexiconChange
from qorgan_runtime import feeds
from qorgan_runtime.consumer import lags
from tests.support.table import Table
from tests.support.waiting import eventually


class Desk:
    """An operator's view of the installation, and a database superuser's."""

    def __init__(self, service):
        self.service, self.db, self.keys = service, service.db, trusted_keys(service.settings)

    async def finished_match(self, **setup):
        """Six events: the start, three words, a resignation and the ending."""
        table = await Table.start(self.service, **setup)
        for turn, word in enumerate(("қала", "сөз", "темір")):
            await table.play(turn, word)
        await table.resign(1)
        return table

    async def audit(self, match):
        return await audit_match(self.db, self.keys, match)

    async def audit_all(self, events_a_page=5):
        pages = [
            await audit_page(self.db, self.keys, *ids) for ids in await page_bounds(self.db, events_a_page)
        ]
        return sum(page.matches for page in pages), [found for page in pages for found in page.findings]

    async def tamper(self, sql):
        await self.db.execute(f"BEGIN; SET LOCAL session_replication_role = replica; {sql}; COMMIT")

    async def set_standing(self, word, standing):
        async with self.db.acquire() as db, db.transaction():
            version = await feeds.append(db, LEXICON_CHANGES, [LexiconChange("operator", "a test")])
            await db.execute("INSERT INTO lexicon.standings VALUES ($1, $2, $3)", version, word, standing)
        return version

    async def rated(self):
        async def caught_up():
            return [lag.lag for lag in await lags(self.db) if lag.consumer == "rating"] == [0]

        await eventually(caught_up)


@pytest.fixture
async def desk(start, tester):
    desk = Desk(tester)
    desk.match_service = await start("match")
    return desk
