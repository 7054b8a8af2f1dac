"""The player's page as a person uses it, and the stage that its tests set."""

from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

from playwright.async_api import expect

from qorgan_cli.services import PACKAGES
from qorgan_client import Client
from qorgan_client.board import best_cells
from qorgan_rules.spelling import cells_for
from qorgan_runtime.lifecycle import running
from qorgan_runtime.settings import from_variables
from tests.support.table import LETTERS, Table
from tests.support.telegram import launch_data
from tests.support.waiting import eventually


class Game:
    @classmethod
    @asynccontextmanager
    async def open(cls, stack, visitors, words):
        game = cls()
        game.url, game.stack, game.visitors, game.words = stack.url, stack, visitors, words
        async with AsyncExitStack() as game.resources:
            game.anyone = await game.resources.enter_async_context(Client(stack.url))
            yield game

    async def account(self, name="Ойыншы"):
        """A client signed in to a new registered account."""
        client = await self.resources.enter_async_context(Client(self.url))
        await client.sign_in_with_telegram(launch_data(name=name))
        return client

    async def page(self, account=None, path="/", **options):
        fragment = f"#token={account.token}" if account else ""
        return await self.visitors.visit(f"{self.url}{path}{fragment}", **options)

    async def table(self, first, second, **setup):
        """A match on the board `LETTERS`, with any clock."""

        async def nothing(_):
            pass

        settings = from_variables(self.stack.variables)
        service = await self.resources.enter_async_context(running("tester", settings, nothing, PACKAGES))
        return await Table.start(service, players=(first.player.id, second.player.id), **setup)

    async def seated(self, **setup):
        """A known board, and the page of the player who moves first on it."""
        first, second = await self.account("Бірінші"), await self.account("Екінші")
        page = await self.page(first)
        await expect(page.get_by_role("heading", name="Қорған")).to_be_visible()
        table = await self.table(first, second, **setup)
        await page.goto(f"{self.url}/match/{table.id}")
        await expect(status(page)).to_contain_text("Сіздің кезегіңіз")
        return table, page

    async def match_on(self, page):
        await page.wait_for_url("**/match/*")
        return await self.anyone.match(urlsplit(page.url).path.removeprefix("/match/"))

    async def take_turn(self, page):
        """Waits for the page's turn and plays a greedy word there. Returns the match after it."""
        await expect(page.locator(".result, .status:has-text('Сіздің кезегіңіз')")).to_be_visible()
        match = await self.match_on(page)
        if match.result:
            return match
        if cells := best_cells(match, self.words):
            await tap(page, *cells)
            await press(page, "Жүріс жасау")
        else:
            await pass_turn(page)

        async def moved_on():
            now = await self.match_on(page)
            return now.turn > match.turn and now

        return await eventually(moved_on)


def status(page):
    return page.locator(".status")


def cell(page, number):
    return page.locator(f"main [data-cell='{number}']")


def dialog(page):
    return page.get_by_role("dialog")


async def tap(page, *cells):
    for number in cells:
        await cell(page, number).click(force=True)


async def spell(page, word):
    await tap(page, *cells_for(word, LETTERS))


async def press(within, name):
    await within.get_by_role("button", name=name, exact=True).click()


async def pass_turn(page):
    await press(page, "Өткізу")
    await press(dialog(page), "Өткізу")


async def leave(page):
    await press(page, "Ойыннан шығу")
    await press(dialog(page), "Шығу")
