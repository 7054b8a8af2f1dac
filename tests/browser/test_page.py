"""What holds for the page as a whole."""

import re

import httpx
from playwright.async_api import expect

from tests.browser.chromium import serious_findings
from tests.browser.game import press
from tests.browser.tour import tour

FIRST_LOAD_BYTES = 200 * 1024


async def test_no_screen_has_a_serious_accessibility_finding_or_is_wider_than_a_phone(game):
    findings = []

    async def see(name, page):
        assert await page.evaluate("document.documentElement.scrollWidth") == 360, name
        for theme, rules in (("dark", ["color-contrast"]), ("light", None)):
            await page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            findings.extend(f"{name}, {theme}: {found}" for found in await serious_findings(page, rules))

    await tour(game, see)
    assert not findings, "\n".join(findings)


async def test_the_first_load_is_small_and_the_language_is_remembered(stack, visit):
    page, responses = await visit(), []
    page.on("response", lambda response: responses.append(response))
    await page.goto(stack.url)
    await expect(page.get_by_role("button", name="Оңай")).to_be_visible()
    sizes = [
        len(await response.body()) for response in list(responses) if not response.url.endswith(".woff2")
    ]
    print(f"First load: {sum(sizes) / 1024:.1f} KiB in {len(sizes)} files")
    assert 50 * 1024 < sum(sizes) <= FIRST_LOAD_BYTES

    for mark, language, level in (("Қаз", "Русский", "Лёгкий"), ("Рус", "English", "Easy")):
        await press(page, mark)
        await press(page, language)
        await expect(page.get_by_role("button", name=level)).to_be_visible()
    await page.reload()
    await expect(page.get_by_role("button", name="Easy")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "en")


async def test_the_rules_give_the_length_of_a_turn_that_is_set(start, visit):
    page = await visit(f"{(await start('gateway', turn_seconds=45)).url}/rules")
    await expect(page.get_by_text("бір жүріске 45 с беріледі")).to_be_visible()


async def test_a_sign_in_link_asks_before_it_replaces_another_account(game):
    page = await game.page(await game.account("Бірінші"), "/settings")
    await expect(page.get_by_label("Ойындағы атыңыз")).to_have_value("Бірінші")
    link = f"{game.url}/settings#token={(await game.account('Екінші')).token}"
    for answer, name in (("Бас тарту", "Бірінші"), ("Кіру", "Екінші")):
        await page.goto(link)
        await press(page, answer)
        await expect(page.get_by_label("Ойындағы атыңыз")).to_have_value(name)
        assert "token" not in page.url


def test_files_are_compressed_and_kept_only_under_their_own_version(stack):
    with httpx.Client(base_url=stack.url) as http:
        page = http.get("/invite/0123")
        assert page.headers["cache-control"] == "no-cache"
        assert "default-src 'none'" in page.headers["content-security-policy"]
        assert "unsafe" not in page.headers["content-security-policy"]
        version = re.search(r"/static/(\w+)/game/main\.js", page.text)[1]
        script = http.get(f"/static/{version}/game/main.js")
        assert script.headers["content-encoding"] == "gzip"
        assert "immutable" in script.headers["cache-control"]
        assert http.get("/static/older/game/main.js").headers["cache-control"] == "no-store"
        assert http.get(f"/static/{version}/..%2Fapp.py").status_code == 404
        assert http.head("/").status_code == 200
