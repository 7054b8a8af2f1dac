"""The system's Chromium, kept to the product's own host."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import async_playwright, expect

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

expect.set_options(timeout=20_000)


class Visitors:
    """Each visit is a new person, with storage of their own. `faults` gathers what no page may do."""

    def __init__(self, browser):
        self.browser, self.faults, self.allowed_hosts = browser, [], {"127.0.0.1", None}

    async def visit(self, url=None, **options):
        context = await self.browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce"} | options)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._check_message)
        context.on("request", self._check_request)
        page = await context.new_page()
        if url:
            await page.goto(url)
        return page

    def _check_message(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _check_request(self, request):
        if urlsplit(request.url).hostname not in self.allowed_hosts:
            self.faults.append(f"A request left the host: {request.url}")


@asynccontextmanager
async def chromium():
    program = shutil.which("chromium")
    assert program, "Put chromium on PATH: `make browser` installs it."
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=_FLAGS) as browser,
    ):
        yield Visitors(browser)


async def serious_findings(page, only=None):
    """What axe-core rates as serious or critical on the page as it stands, or under `only` those rules."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_AXE.read_text())
    # axe-core cannot judge contrast over a picture, and would pass whatever lies on the felt.
    await page.evaluate("document.documentElement.style.setProperty('--felt', 'none')")
    options = {"resultTypes": ["violations"], "preload": False} | ({"runOnly": only} if only else {})
    violations = await page.evaluate("options => axe.run(options).then(found => found.violations)", options)
    return [
        f"{violation['id']}: {node['html']} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
