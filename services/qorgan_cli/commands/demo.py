"""Fill the dashboards with matches between simulated players."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from random import Random

import click
import httpx

from qorgan_cli.desk import connected, json_option, operator_option, print_json, progress
from qorgan_cli.simulation import Club, Simulated
from qorgan_client import Client
from qorgan_contracts.lexicon import LEXICON_CHANGES
from qorgan_contracts.players import BOTS, CreateTestAccount
from qorgan_runtime import feeds
from qorgan_runtime.lexicon import lexicon_at
from qorgan_runtime.service import Service

_NAMES = (
    "Қыран", "Бөрі", "Сұңқар", "Құлан", "Арқар", "Барыс", "Тұлпар", "Аққу", "Бұғы", "Түлкі",
    "Киік", "Лашын", "Тырна", "Марал", "Бұлбұл", "Қарлығаш", "Елік", "Құндыз", "Бүркіт", "Тоты",
)  # fmt: skip
_AGAINST_BOTS, _AMONG_FRIENDS = 4, 4


@click.command()
@click.option(
    "--seconds", type=click.IntRange(1, 3600), default=30, show_default=True, help="How long they play."
)
@click.option("--url", help="The gateway's address.  [default: the installation's public address]")
@click.option("--seed", type=int, help="For the players' choices. Boards and pairings still vary.")
@operator_option
@json_option
@connected
async def command(
    service: Service, seconds: int, url: str | None, seed: int | None, operator: str, as_json: bool
) -> None:
    """Have 20 simulated players play rated, friendly and bot matches through the public API.

    Their names begin with [демо]. They also try wrong words, suggest a few and report a match.
    Their matches stay in the move log for good, so use a data directory that you can throw away.
    """
    url = (url or service.settings.public_url).rstrip("/")
    club = Club(await lexicon_at(service.db, await feeds.head(service.db, LEXICON_CHANGES)), Random(seed))
    try:
        async with AsyncExitStack() as stack:
            clients = [await stack.enter_async_context(Client(url)) for _ in _NAMES]
            await clients[0].config()
            for name, client in zip(_NAMES, clients, strict=True):
                client.use(await service.bus.ask(CreateTestAccount(name, simulated=True, operator=operator)))
            with progress("Seconds of play", seconds) as show:
                await _play([Simulated(client, club) for client in clients], seconds, show)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise click.ClickException(f"Cannot use the API at {url} ({error!r}). Try --url.") from None

    matches, done = Counter(club.finished.values()), club.done
    if as_json:
        print_json(
            {"matches": matches, **{key: done[key] for key in ("refused_words", "suggestions", "reports")}}
        )
        return
    click.echo(
        f"Played {matches['rated']} rated, {matches['friendly']} friendly and {matches['bot']} bot matches.\n"
        f"Refused words: {done['refused_words']}. Suggestions: {done['suggestions']}. "
        f"Reports: {done['reports']}.\n"
        f"See them at {url}/admin. For a link that signs you in, run: qorgan operator add NAME"
    )


async def _play(players: list[Simulated], seconds: int, show: Callable[[int], None]) -> None:
    levels = list(BOTS)
    friends, rated = players[_AGAINST_BOTS:][:_AMONG_FRIENDS], players[_AGAINST_BOTS + _AMONG_FRIENDS :]
    # Each begins with another bot, so that even a short demo meets all three.
    parts = [p.play_bots((levels * 3)[n:][:3]) for n, p in enumerate(players[:_AGAINST_BOTS])]
    parts += [host.play_friend(guest) for host, guest in zip(friends[::2], friends[1::2], strict=True)]
    parts += [player.play_rated() for player in rated]
    tasks = list(map(asyncio.create_task, parts))
    try:
        for second in range(seconds):
            failed, _ = await asyncio.wait(tasks, timeout=1, return_when=asyncio.FIRST_EXCEPTION)
            for task in failed:
                task.result()
            show(second + 1)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await asyncio.gather(*(player.leave() for player in players), return_exceptions=True)
