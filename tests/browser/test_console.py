"""The console in Chromium. Its operator is added once, and every test opens the link that this printed."""

import asyncio
import csv
import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import asyncpg
import pytest
from playwright.async_api import expect

from qorgan_client import Client
from qorgan_contracts.problems import Problem
from tests.browser.chromium import DESKTOP, PHONE, serious_findings
from tests.browser.console import SECTIONS, confirm, go, move_late, on_record, panel, refuse, row, settled
from tests.browser.game import cell, dialog, press
from tests.support.telegram import launch_data, new_telegram_id
from tests.support.waiting import eventually

HTML = "<img src=x onerror=alert(1)>"
TELEGRAM_ID = new_telegram_id()


@pytest.fixture(scope="module")
def added(stack):
    return json.loads(stack.cli("operator", "add", "console", "--telegram-id", TELEGRAM_ID, "--json").stdout)


@pytest.fixture
async def operator(stack, added):
    async with Client(stack.url, added["token"]) as client:
        yield client


@pytest.fixture
async def page(visit, added):
    return await visit(added["url"], viewport=DESKTOP)


@asynccontextmanager
async def superuser(stack):
    db = await asyncpg.connect(stack.database_url, server_settings={"session_replication_role": "replica"})
    try:
        yield db
    finally:
        await db.close()


async def rated_match(game, operator, name="Бірінші"):
    """Seat 0 wins, and the ratings have moved."""
    first, second = await game.account(name), await game.account("Екінші")
    table = await game.table(first, second, mode="rated")
    await table.play(0, "қала")
    await table.resign(1)

    async def counted():
        rated = (await operator.match_rating(table.id)).status == "rated"
        found = await operator.find_matches(player=first.player.id)
        return rated and any(match.result for match in found.matches)

    await eventually(counted)
    return table, first, second


async def test_the_door_opens_only_to_an_operators_link_token_or_telegram_account(game, added):
    page = await game.page(await game.account(), "/admin", viewport=DESKTOP)
    await expect(page.get_by_role("alert")).to_contain_text("not an operator's")
    await expect(page.get_by_text("qorgan operator add NAME")).to_be_visible()
    assert page.url == f"{game.url}/admin"
    assert await serious_findings(page) == []

    await page.get_by_label("paste the token").fill(f" {added['token']} ")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("Signed in as console")).to_be_visible()
    assert added["token"] not in await page.evaluate("JSON.stringify(localStorage)")
    await page.reload()
    await press(page, "Sign out")
    await page.reload()
    await expect(page.get_by_role("heading", name="For operators only")).to_be_visible()

    await game.anyone.sign_in_with_telegram(launch_data(TELEGRAM_ID, "Кезекші"))
    await page.goto(f"{game.url}/#token={game.anyone.token}")
    await page.wait_for_function("() => localStorage['qorgan.session']")
    await page.goto(f"{game.url}/admin")
    await press(page, "Continue as Кезекші")
    await settled(page)

    await game.anyone.sign_out()
    await page.get_by_role("link", name="Players").click()
    await expect(page.get_by_role("alert")).to_contain_text("You are signed out")


async def test_my_word_was_refused_is_answered_on_one_screen(game, operator, page):
    first, second = await game.account(), await game.account()
    table = await game.table(first, second)
    await table.play(0, "сөз")
    await refuse(table, 1, "бару")
    await table.play(1, "қала")
    await second.report(table.id, "word_refused", "бару деген сөз бар")
    await on_record(operator, table, 1)

    await go(page, "reports")
    await row(page, "бару деген сөз бар").get_by_role("link", name="My word was refused").click()
    answer = panel(page, "My word was refused").get_by_role("listitem")
    await expect(answer).to_contain_text("Refused «бару» (wrong_word_class)")
    await expect(answer).to_contain_text("It does not play now either. Judged by lexicon")
    for part in (answer, panel(page, "Board"), panel(page, "Timeline"), panel(page, "Audit")):
        await expect(part).to_be_in_viewport(ratio=0.99)
    await expect(page.locator(".cell.selected")).to_have_count(4)

    await page.keyboard.press("ArrowRight")
    await expect(page.locator("tr[aria-current]")).to_contain_text("Played «қала»")
    await expect(cell(page, 0)).to_have_attribute("data-side", "away")
    await page.keyboard.press("Home")
    await page.reload()
    await expect(page.locator("tr[aria-current]")).to_contain_text("The match started")
    await expect(page.locator(".cell[data-side]")).to_have_count(0)

    await press(page, "Dismiss…")
    await confirm(page, "Dismiss", "it is a verb")
    await expect(page.locator("[data-report]")).to_contain_text("Dismissed by console: it is a verb")


async def test_i_moved_in_time_is_answered_for_a_late_move_and_for_none(game, operator, page):
    table = await game.table(await game.account("Кешіккен"), await game.account("Үнсіз"), turn_seconds=1)
    await move_late(table, 0, "қала")

    async def over():
        return (await table.state()).result

    await eventually(over)
    await on_record(operator, table, 1)
    await go(page, f"matches/{table.id}")

    late, silent = await panel(page, "I moved in time").get_by_role("listitem").all_inner_texts()
    late, silent = sorted((late, silent), key=lambda text: "Үнсіз" in text)
    assert "Кешіккен\nRefused «қала»" in late
    assert "s after the deadline; 0.5 s is allowed" in late
    assert "The time ran out. No move reached the match service" in silent
    await expect(panel(page, "My word was refused")).to_contain_text("No refusal is on record")


async def test_a_match_is_found_exported_and_voided_after_a_preview(game, operator, page):
    table, first, _ = await rated_match(game, operator)
    for conditions in (
        f"player={first.player.id}&word=қала&mode=rated",
        f"match={game.url}/match/{table.id}",
    ):
        await go(page, f"matches?{conditions}")
        await expect(page.locator("tbody tr")).to_contain_text([table.id[:8]])
    await game.account("Бірінші")
    await go(page, "matches?player=Бірінші&word=қала")
    await row(page, first.player.id).get_by_role("link").click()
    await expect(page.locator("tbody tr")).to_contain_text([table.id[:8]])
    await page.get_by_label("Before").fill("2001-01-01")
    await press(page, "Search")
    await expect(page.get_by_text("No match was found")).to_be_visible()

    await go(page, f"matches/{table.id}")
    await expect(panel(page, "Rating effect")).to_contain_text("1,500 to 1,")
    async with page.expect_download() as exported:
        await press(page, "Export")
    assert json.loads((await (await exported.value).path()).read_text())["match"] == table.id

    await press(page, "Void…")
    await expect(dialog(page)).to_contain_text("2 ratings will move")
    await press(dialog(page), "Void this match")
    assert not (await operator.match(table.id)).voided, "A void needs a reason."
    assert await serious_findings(page) == []
    await confirm(page, "Void this match", "a listed word was refused")
    await expect(row(page, "Voided by console: a listed word was refused")).to_be_visible()

    await go(page, f"actions?target={table.id}")
    await row(page, "a listed word was refused").get_by_role("link").click()
    await expect(panel(page, "Timeline")).to_be_visible()


async def test_a_changed_row_shows_in_both_audits(game, operator, page, stack):
    table, _, _ = await rated_match(game, operator)
    change = "UPDATE match.log SET payload = replace(payload, $2, $3) WHERE match_id = $1"
    async with superuser(stack) as db:
        await db.execute(change, table.id, '"қала"', '"қара"')
        try:
            await go(page, "integrity")
            await press(page, "Audit every match")
            await row(page, table.id[:8]).get_by_role("link").click()
            await expect(page.get_by_role("alert")).to_contain_text(
                "The audit fails at event 2: broken chain"
            )
        finally:
            await db.execute(change, table.id, '"қара"', '"қала"')


async def test_a_window_is_voided_and_the_matches_are_downloaded(game, operator, page):
    table, _, _ = await rated_match(game, operator)
    await go(page, "exports")
    async with page.expect_download() as exported:
        await press(page, "Download")
    lines = (await (await exported.value).path()).read_text().splitlines()
    assert any(table.id in fields for fields in csv.reader(lines))

    await go(page, "integrity")
    began = (await table.entries())[0].at
    await page.get_by_label("From").fill(f"{began:%Y-%m-%d %H:%M:%S}")
    await page.get_by_label("Before").fill(f"{datetime.now(UTC) + timedelta(hours=1):%Y-%m-%d %H:%M:%S}")
    await page.get_by_label("Mode").select_option("rated")
    await press(page, "Preview…")
    await expect(dialog(page)).to_contain_text("will move")
    await rated_match(game, operator)
    await dialog(page).get_by_label("Reason").fill("network failure")
    await page.keyboard.press("Enter")
    await expect(dialog(page).get_by_role("alert")).to_contain_text("More matches have joined")
    assert not (await operator.match(table.id)).voided
    await press(dialog(page), "Cancel")
    await press(page, "Preview…")
    await confirm(page, "Void", "network failure")
    assert (await operator.match(table.id)).voided


async def test_a_suggestion_is_approved_and_its_word_is_edited_with_a_history(game, page):
    player = await game.account()
    await player.suggest("қорғанбек", "ауылда айтылады")
    await go(page, "suggestions?kind=word")
    await press(row(page, "қорғанбек"), "Approve…")
    await dialog(page).get_by_label("New meaning").fill(HTML)
    await press(dialog(page), "Approve")
    await expect(dialog(page).get_by_role("alert")).to_contain_text("Give a class that plays")
    await dialog(page).get_by_label("noun").check()
    await confirm(page, "Approve", "in the dictionary")
    assert (await player.look_up("қорғанбек")).playable

    await go(page, "words/қорғанбек")
    await page.get_by_label(HTML).check()
    await page.get_by_label("Retired").check()
    await page.get_by_label("Reason").fill("a name after all")
    await press(page, "Save")
    history = panel(page, "History").get_by_role("listitem")
    await expect(history).to_contain_text(["by console: a name after all", "by console: in the dictionary"])
    edited = await player.look_up("қорғанбек")
    assert (edited.playable, edited.meanings) == (False, [])

    await go(page, "words?prefix=қала")
    await expect(page.locator("tbody tr").first).to_contain_text("Model-written")


async def test_an_import_is_reverted(game, page, stack, tmp_path):
    (tmp_path / "words.csv").write_text("word,class\nқорғанжан,noun\n")
    stack.cli("lexicon", "import", tmp_path / "words.csv", "--source", "Ауыл сөздігі")
    await go(page, "imports")
    await press(row(page, "words.csv"), "Revert…")
    await confirm(page, "Revert", "the wrong file")
    await expect(panel(page, "Versions").locator("tbody tr").first).to_contain_text("the wrong file")
    await go(page, "words/қорғанжан")
    await expect(page.get_by_text("Not listed")).to_be_visible()


async def test_scenario_19_a_farming_pair_leads_to_its_matches_a_page_at_a_time(game, operator, page):
    farmer, feeder = await game.account("Жинаушы"), await game.account("Беруші")
    for _ in range(21):
        await (await game.table(farmer, feeder, mode="rated")).resign(1)

    async def counted():
        return (await operator.record(farmer.player.id)).total.won == 21

    await eventually(counted)
    await go(page, "signals")
    await row(page, "Беруші").get_by_role("link", name="Жинаушы").click()
    listed = panel(page, "Matches").locator("tbody tr")
    await expect(listed).to_have_count(20)
    await press(page, "Show more")
    await expect(listed).to_have_count(21)
    await expect(page.get_by_role("button", name="Show more")).to_be_hidden()


async def test_clocks_the_drain_and_a_set_aside_item_are_worked_from_health(game, operator, page, stack):
    await rated_match(game, operator)
    async with superuser(stack) as db:
        await db.execute("INSERT INTO runtime.set_aside VALUES ('rating', 1, $1)", HTML)
    await go(page, "health")
    await press(row(page, HTML), "Retry…")
    await confirm(page, "Retry", "fixed")

    async def retried():
        return (await operator.set_aside()).total == 0

    await eventually(retried)
    try:
        for verb in ("Pause the clocks", "Drain"):
            await press(page, f"{verb}…")
            await confirm(page, verb, "maintenance")
        await go(page, "")
        await expect(page.get_by_text("The clocks are paused. New matches are stopped")).to_be_visible()
        await go(page, "health")
        for verb in ("Resume the clocks", "End the drain"):
            await press(page, f"{verb}…")
            await confirm(page, verb, "")
        assert ((await operator.clocks()).paused, (await operator.drain()).draining) == (False, False)
    finally:
        await asyncio.gather(operator.resume_clocks(), operator.set_drain(False))


async def test_a_name_that_is_html_stays_text_and_every_page_passes_axe(game, operator, page):
    table, first, _ = await rated_match(game, operator, HTML)
    await first.report(table.id, "abuse", HTML)
    await go(page, "players?q=onerror")
    await page.get_by_role("link", name=HTML).first.click()
    await expect(page.get_by_role("heading", level=1)).to_have_text(HTML)
    await press(page, "Measure")
    await expect(panel(page, "Agreement with the engine")).to_contain_text("of 1 word")
    await press(page, "Ban…")
    await confirm(page, "Ban", HTML)
    with pytest.raises(Problem, match="banned"):
        await first.me()

    paths = [*SECTIONS, f"players/{first.player.id}", "words/қала", f"matches/{table.id}"]
    for path in paths:
        await go(page, path)
        await expect(page.locator("img, [role=alert]")).to_have_count(0)
        assert await serious_findings(page) == [], path
    await expect(page.get_by_role("heading", level=1)).to_have_text(f"{HTML} v Екінші")

    await page.get_by_label("Theme").select_option("dark")
    await page.set_viewport_size(PHONE)
    for path in ("", paths[-1]):
        await go(page, path)
        assert await serious_findings(page) == [], path
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path
