"""Retakes the README's pictures. With `--sheets FOLDER`, it writes contact sheets of every screen instead."""

import argparse
import asyncio
import base64
import tempfile
from itertools import product
from pathlib import Path

from tests.browser.chromium import DESKTOP, PHONE, chromium
from tests.browser.game import Game
from tests.browser.tour import tour
from tests.conftest import BOT_TOKEN
from tests.support.dead_end import dead_end
from tests.support.stack import Stack

IMAGES = Path(__file__).parents[2] / "docs/images"
SIZES = {"phone": PHONE, "desktop": DESKTOP}
README = {
    "game": [("home", "phone", "light"), ("match", "phone", "light"), ("meaning", "phone", "dark")],
    "replay": [("review", "desktop", "dark")],
}


async def write_sheet(visitors, path, shots, width, columns, scale=1):
    page = await visitors.visit(device_scale_factor=scale, viewport={"width": 2600, "height": 800})
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(s).decode()}">' for s in shots)
    await page.set_content(
        f"<style>div {{ display: inline-grid; grid-template-columns: repeat({columns}, {width}px); gap: 20px;"
        "padding: 20px; background: #46291f } img { width: 100%; border-radius: 16px }</style>"
        f"<div>{images}</div>"
    )
    await page.locator("div").screenshot(path=path)
    await page.close()
    print(path)


async def take_pictures(stack, sheets):
    words = stack.playable_words()
    shots = {}

    async def see(name, page):
        for size, theme in product(SIZES, ("light", "dark")):
            if sheets or any((name, size, theme) in wanted for wanted in README.values()):
                await page.set_viewport_size(SIZES[size])
                await page.emulate_media(color_scheme=theme)
                await page.locator(f"html[data-theme={theme}]").wait_for()
                shots[name, size, theme] = await page.screenshot()
        await page.set_viewport_size(PHONE)

    async with chromium() as visitors, Game.open(stack, visitors, words) as game:
        await tour(game, see, 599 if sheets else 90, device_scale_factor=1 if sheets else 2)
        if sheets:
            for size, theme in product(SIZES, ("light", "dark")):
                taken = [shot for key, shot in shots.items() if key[1:] == (size, theme)]
                layout = (360, 5) if size == "phone" else (640, 3)
                for first in range(0, len(taken), 15):
                    path = sheets / f"{size}-{theme}-{first // 15 + 1}.png"
                    await write_sheet(visitors, path, taken[first : first + 15], *layout)
        else:
            for name, wanted in README.items():
                taken, width = [shots[key] for key in wanted], 1080 // len(wanted)
                await write_sheet(visitors, IMAGES / f"{name}.jpg", taken, width, len(wanted), scale=1.25)
        assert visitors.faults == []


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheets", type=Path, metavar="FOLDER")
    sheets = parser.parse_args().sheets
    with (
        tempfile.TemporaryDirectory() as folder,
        dead_end() as telegram,
        Stack(Path(folder, "data"), telegram_bot_token=BOT_TOKEN, telegram_api_url=telegram) as running_stack,
    ):
        asyncio.run(take_pictures(running_stack, sheets))
