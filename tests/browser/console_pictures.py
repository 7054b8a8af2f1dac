"""Retakes the console's pictures. With `--pages FOLDER`, it writes one of every page there instead."""

import argparse
import asyncio
import json
import tempfile
from pathlib import Path

import asyncpg

from qorgan_client import Client
from tests.browser.chromium import chromium
from tests.browser.console import SECTIONS, go, move_late, on_record, refuse
from tests.browser.game import Game
from tests.browser.pictures import IMAGES
from tests.conftest import BOT_TOKEN
from tests.support.dead_end import lasting_dead_end
from tests.support.history import store_history
from tests.support.stack import Stack
from tests.support.waiting import eventually

SCREEN = {"width": 1360, "height": 820}


async def stage_dispute(game, operator):
    """A rated match with a refused word, a late move and a report."""
    first, second = await game.account("Бірінші"), await game.account("Екінші")
    table = await game.table(first, second, mode="rated", turn_seconds=15)
    await table.play(0, "қала")
    async with second.socket():
        await refuse(table, 1, "бару")
        for turn, word in enumerate(("темір", "сөз", "бос", "дос"), 1):
            await table.play(turn, word)
    await move_late(table, 5, "жаңа")
    await table.pass_turn(6)
    await second.report(table.id, "moved_in_time", "Сөзді уақытында жібердім.")
    await on_record(operator, table, 2)
    return table.id, second.player.id


async def store_a_month(stack, operator):
    """Simulated matches, more of them lately."""
    async with asyncpg.create_pool(stack.database_url, min_size=1) as db:
        for days in (30, 21, 13, 6):
            await store_history(db, stack.variables["QORGAN_SIGNING_KEY"], days * 8, days=days, seed=days)

    async def caught_up():
        return not any(consumer.lag for consumer in (await operator.health()).consumers)

    await eventually(caught_up, seconds=120)


async def take_pictures(stack, folder):
    added = json.loads(stack.cli("operator", "add", "desk", "--json").stdout)
    async with (
        chromium() as visitors,
        Game.open(stack, visitors, []) as game,
        Client(stack.url, added["token"]) as operator,
    ):
        await store_a_month(stack, operator)
        demo = asyncio.to_thread(stack.cli, "demo", "--seconds", 10)
        (match, player), _ = await asyncio.gather(stage_dispute(game, operator), demo)
        wanted = {"overview": "?period=month", "dispute": f"matches/{match}"}
        if folder:
            wanted |= {name: name for name in SECTIONS if name}
            wanted |= {"player": f"players/{player}", "word": "words/қала"}
        page = await visitors.visit(added["url"], viewport=SCREEN, device_scale_factor=1.25)
        for name, path in wanted.items():
            await go(page, path)
            picture = (folder or IMAGES) / f"console-{name}.png"
            await page.screenshot(path=picture, full_page=bool(folder))
            print(picture)
        assert visitors.faults == []


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=Path, metavar="FOLDER")
    pages = parser.parse_args().pages
    telegram = {"telegram_bot_token": BOT_TOKEN, "telegram_api_url": lasting_dead_end()}
    with tempfile.TemporaryDirectory() as data, Stack(Path(data, "data"), **telegram) as running_stack:
        asyncio.run(take_pictures(running_stack, pages))
