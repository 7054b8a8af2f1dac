"""Writes a small backup of today's format, and what a test needs to know of it, under a new name."""

import asyncio
import json
import secrets
import socket
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from unittest.mock import patch

from qorgan_cli import backups
from qorgan_cli.services import PACKAGES, wire_of
from qorgan_client import Client
from qorgan_contracts.operations import SERVICES
from qorgan_contracts.players import AddOperator
from qorgan_lexicon import shipped
from qorgan_runtime.lifecycle import running
from qorgan_runtime.settings import Settings
from tests.conftest import BOT_TOKEN
from tests.support.dead_end import dead_end
from tests.support.servers import create_database, nats_server, postgres_server
from tests.support.table import Table
from tests.support.telegram import launch_data
from tests.support.waiting import eventually

WORDS = ["қала", "сөз", "темір", "бас", "тас", "ара", "нан", "дала", "сан", "бал", "мал", "тау", "күн", "жол"]


async def play(service, url):
    async with Client(url) as first, Client(url) as second, Client(url) as guest, Client(url) as operator:
        operator.token = await service.bus.ask(AddOperator("desk", None, "fixture"))
        ids = {
            (await client.sign_in_with_telegram(launch_data(number))).id: number
            for number, client in enumerate((first, second), 1)
        }
        visitor = await guest.sign_in_as_guest()

        async def begin(players=tuple(ids), mode="rated", turn_seconds=90):
            table = await Table.start(service, players=players, mode=mode, turn_seconds=turn_seconds)
            await table.play(0, "қала")
            return table

        ended = [await begin(), await begin(), await begin((visitor.id, first.player.id), "friendly", None)]
        for table in ended:
            await table.play(1, "сөз")
            await table.resign(0)
        voided = ended[1].id
        await first.report(voided)
        await operator.void(voided, "A sample of a void")
        await guest.suggest("домбыра")
        await first.invite(None)
        timed, untimed = await begin(), await begin(mode="friendly", turn_seconds=None)

        async def settled():
            return not any(consumer.lag for consumer in (await operator.health()).consumers)

        await eventually(settled)
        return {
            "endings": {table.id: (await first.match(table.id)).hash for table in ended},
            "voided": voided,
            "timed": timed.id,
            "untimed": untimed.id,
            "rated": (await first.http.get(f"/players/{first.player.id}")).json(),
            "telegram_ids": ids,
            "words": WORDS,
        }


async def make(path, postgres, nats, telegram):
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    settings = Settings(
        database_url=await create_database(postgres),
        nats_url=nats,
        signing_key=secrets.token_hex(32),
        listen_fd=listener.detach(),
        telegram_bot_token=BOT_TOKEN,
        telegram_api_url=telegram,
    )
    entries = {word: entry for word, entry in shipped.shipped_entries().items() if word in WORDS}
    async with AsyncExitStack() as stack:
        stack.enter_context(patch.multiple(shipped, shipped_entries=lambda: entries, digest=lambda: "tiny"))
        for name in sorted(set(SERVICES) - {"bot"}, key=lambda name: name != "lexicon"):
            service = await stack.enter_async_context(running(name, settings, wire_of(name), PACKAGES))
        facts = await play(service, url)
    await asyncio.to_thread(backups.write, settings, path, with_key=False, show=lambda _: None)
    path.with_suffix(".json").write_text(json.dumps(facts, indent=2, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    if target.exists():
        sys.exit(f"{target} exists, and later versions must go on opening it. Give a new NAME.")
    with postgres_server() as postgres_url, nats_server() as nats_url, dead_end() as nowhere:
        asyncio.run(make(target, postgres_url, nats_url, nowhere))
