"""The page as a Mini App, and its sign-in in a browser. Telegram is never contacted, but stood in for."""

import json

from playwright.async_api import expect

from tests.browser.game import press
from tests.support.telegram import launch_data
from tests.support.telegram_server import TelegramServer

SCRIPT = """
const listeners = {};
window.Telegram = {listeners, WebApp: {
  ...LAUNCH,
  colorScheme: "dark",
  isVersionAtLeast: () => true,
  ready() {}, expand() {}, disableVerticalSwipes() {}, setBackgroundColor() {},
  setHeaderColor(colour) { this.headerColor = colour; },
  onEvent(name, listener) { listeners[name] = listener; },
  HapticFeedback: {selectionChanged() {}, notificationOccurred() {}},
  BackButton: {
    show() { this.isVisible = true; },
    hide() { this.isVisible = false; },
    onClick(listener) { listeners.back = listener; },
  },
}};
"""


async def test_a_startapp_link_signs_in_and_opens_its_invitation_inside_telegram_web(game):
    invite = await (await game.account("Шақырушы")).invite(None)
    launch = {"initData": launch_data(name="Келуші"), "initDataUnsafe": {"start_param": invite.code}}
    page = await game.visitors.visit(permissions=["local-network-access"])
    game.visitors.allowed_hosts |= {"telegram.org", "web.telegram.org"}
    await page.route(
        "https://telegram.org/js/telegram-web-app.js",
        lambda route: route.fulfill(
            content_type="text/javascript; charset=utf-8", body=SCRIPT.replace("LAUNCH", json.dumps(launch))
        ),
    )
    framing = f'<iframe width="340" height="600" src="{game.url}/#tgWebAppVersion=8.0"></iframe>'
    await page.route("https://web.telegram.org/", lambda r: r.fulfill(content_type="text/html", body=framing))
    await page.goto("https://web.telegram.org/")
    app = page.frames[1]

    await expect(app.get_by_role("heading")).to_have_text("Шақырушы сізді ойынға шақырады")
    await expect(app.locator("html")).to_have_attribute("data-theme", "dark")
    await press(app, "Қабылдау")
    assert {player.name for player in (await game.match_on(app)).players} == {"Шақырушы", "Келуші"}

    async with app.expect_navigation():
        await app.evaluate("location.reload()")
    await press(app, "Ереже")
    assert await app.evaluate("Telegram.WebApp.BackButton.isVisible")
    await app.evaluate("Telegram.listeners.back()")
    await expect(app.get_by_role("dialog")).to_have_count(0)
    await app.evaluate("Telegram.listeners.back()")
    await expect(app.locator(".row")).to_contain_text("Шақырушы")
    assert not await app.evaluate("Telegram.WebApp.BackButton.isVisible")

    await app.evaluate("Telegram.WebApp.colorScheme = 'light'; Telegram.listeners.themeChanged()")
    assert await app.evaluate("Telegram.WebApp.headerColor") == "#f1e6d0"


async def test_a_browser_signs_in_on_telegrams_page_and_comes_back_to_where_it_was(start, visit):
    async with TelegramServer().running() as telegram:
        gateway = await start("gateway")
        await start("players", public_url=gateway.url, **telegram.settings)
        page = await visit(f"{gateway.url}/settings")
        await press(page, "Telegram арқылы кіру")
        await page.get_by_role("link", name="Decline").click()
        await expect(page.get_by_text("Telegram арқылы кіру сәтсіз аяқталды.")).to_be_visible()

        await page.goto(f"{gateway.url}/settings")
        await press(page, "Telegram арқылы кіру")
        await page.get_by_role("link", name="Agree").click()
        await expect(page.get_by_role("textbox")).to_have_value("Браузер")
        assert page.url == f"{gateway.url}/settings"
