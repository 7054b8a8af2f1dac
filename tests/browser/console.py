"""The console as an operator uses it, and the disputes that its tests and pictures show."""

import pytest
from playwright.async_api import expect

from qorgan_contracts.problems import Problem
from tests.support.waiting import eventually

SECTIONS = (
    *("", "health", "reports", "matches", "players", "signals", "integrity"),
    *("suggestions", "words", "imports", "exports", "actions"),
)


async def settled(page):
    await expect(page.locator("main h1")).to_be_visible()
    await expect(page.locator("[aria-busy]")).to_have_count(0)


async def go(page, path):
    """Returns once the desk has begun to load the page, and then finished."""
    await settled(page)
    await page.evaluate(
        """hash => new Promise(changed => {
            if (location.hash === hash) return changed(dispatchEvent(new Event("refresh")));
            addEventListener("hashchange", () => changed(), {once: true});
            location.hash = hash;
        })""",
        f"#/{path}",
    )
    await settled(page)


def panel(page, title):
    return page.get_by_role("region", name=title)


def row(page, text):
    return page.get_by_role("row").filter(has_text=text)


async def confirm(page, verb, reason):
    dialog = page.get_by_role("dialog")
    await dialog.get_by_label("Reason").fill(reason)
    await dialog.get_by_role("button", name=verb).click()
    await expect(dialog).to_have_count(0)
    await settled(page)


async def refuse(table, turn, word):
    with pytest.raises(Problem):
        await table.play(turn, word)


async def move_late(table, turn, word):
    """Lets the turn run out, and then sends its move."""

    async def timed_out():
        return (await table.state()).turn > turn

    await eventually(timed_out, seconds=60)
    await refuse(table, turn, word)


async def on_record(operator, table, refusals):
    """Refused attempts are stored a moment after they are answered."""

    async def stored():
        return sum(step.kind == "refused" for step in (await operator.replay(table.id)).steps) == refusals

    await eventually(stored)
