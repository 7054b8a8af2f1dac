"""The one replica that speaks for the bot: Telegram allows one poller, and its rate limits are for all."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from msgspec import Struct
from prometheus_client import Counter

from qorgan_contracts.matchmaking import GetInvite
from qorgan_contracts.problems import Problem
from qorgan_players.telegram import outbox
from qorgan_players.telegram.bot_api import LONG_POLL_SECONDS, BotApi, TelegramError
from qorgan_players.telegram.messages import Message, compose
from qorgan_runtime import directory, move_log
from qorgan_runtime.database import DATABASE_AWAY, statements
from qorgan_runtime.service import Service

SQL = statements("qorgan_players", "telegram")

# Telegram allows about 30 messages a second, and one a second for a chat. A round has one for each chat.
MESSAGES_A_ROUND = 25
ROUND_SECONDS = 1.0
RETRY_SECONDS = 5.0
LEASE_RENEWAL_SECONDS = 3.0
_LEASE = timedelta(seconds=10)
_WELCOME_IS_NEWS_FOR = timedelta(minutes=10)

MESSAGES = Counter(
    "qorgan_players_messages", "The bot's messages, by what became of them.", ["kind", "outcome"]
)


class _Bot(Struct):
    username: str


class _Chat(Struct):
    id: int
    type: str = "private"


class _Incoming(Struct):
    chat: _Chat
    text: str = ""


class _Update(Struct):
    update_id: int
    message: _Incoming | None = None


class Speaker:
    def __init__(self, service: Service, api: BotApi) -> None:
        self._service, self._db, self._api = service, service.db, api
        self._id = str(uuid4())
        self._speaking = False
        self._knows_username = False
        self._next_update = 0

    def start(self) -> None:
        self._service.every(LEASE_RENEWAL_SECONDS, self._hold_lease)
        self._service.every(ROUND_SECONDS, self._listen)
        self._service.every(ROUND_SECONDS, self._send_round)
        self._service.on_stop.push_async_callback(self._step_down)

    async def _hold_lease(self) -> None:
        if not self._service.stopping.is_set():
            self._speaking = bool(await self._db.fetchval(SQL["hold_lease"], self._id, _LEASE))

    async def _step_down(self) -> None:
        """Lets another replica take over at once. If Postgres is away, the lease runs out instead."""
        self._speaking = False
        with suppress(*DATABASE_AWAY):
            await self._db.execute(SQL["release_lease"], self._id, timeout=1)

    async def _listen(self) -> None:
        if not self._speaking:
            return
        try:
            if not self._knows_username:
                bot = await self._api.call(_Bot, "getMe")
                await self._db.execute(SQL["publish_username"], bot.username)
                self._knows_username = True
            updates = await self._api.call(
                list[_Update],
                "getUpdates",
                offset=self._next_update,
                timeout=LONG_POLL_SECONDS,
                allowed_updates=["message"],
            )
        except TelegramError as error:
            await asyncio.sleep(error.retry_after or RETRY_SECONDS)
            return
        for update in updates:
            await self._answer(update)
            self._next_update = update.update_id + 1

    async def _answer(self, update: _Update) -> None:
        """An update may come again after a restart. Its id as the version keeps the answer single."""
        incoming = update.message
        if incoming is None or incoming.chat.type != "private":
            return
        await self._db.execute(SQL["set_may_write"], incoming.chat.id, True)
        if incoming.text.startswith("/start"):
            expires_at = self._service.clock.now() + _WELCOME_IS_NEWS_FOR
            welcome = Message(incoming.chat.id, "welcome", "", update.update_id, None, expires_at)
            await outbox.queue(self._db, [welcome])

    async def _send_round(self) -> None:
        if self._speaking and (messages := await outbox.take(self._db, self._id, MESSAGES_A_ROUND)):
            outcomes = await asyncio.gather(*map(self._send, messages))
            for message, outcome in zip(messages, outcomes, strict=True):
                MESSAGES.labels(message.kind, outcome).inc()
            # For a replica that takes over in the meantime.
            await self._db.execute(SQL["keep_quiet"], ROUND_SECONDS)

    async def _send(self, message: Message) -> str:
        if not await self._is_still_news(message):
            return "stale"
        name = (await directory.players(self._db, [message.about]))[0].name if message.about else ""
        try:
            await self._api.call(
                object, "sendMessage", **compose(message, name, self._service.settings.public_url)
            )
        except TelegramError as error:
            return await self._failed(message, error)
        return "sent"

    async def _failed(self, message: Message, error: TelegramError) -> str:
        if error.status == 403:
            await self._db.execute(SQL["set_may_write"], message.chat_id, False)
            return "forbidden"
        if error.status == 400:
            return "rejected"
        await self._db.execute(SQL["keep_quiet"], error.retry_after or RETRY_SECONDS)
        if error.in_doubt:
            return "in_doubt"
        await outbox.put_back(self._db, message)
        return "postponed"

    async def _is_still_news(self, message: Message) -> bool:
        if message.expires_at < self._service.clock.now():
            return False
        if message.kind == "welcome":
            return True
        if not await self._db.fetchval(SQL["is_reachable"], message.chat_id):
            return False
        if message.kind == "turn":
            return not await move_log.tails(self._db, {message.subject: message.version}, limit=1)
        try:
            return (await self._service.bus.ask(GetInvite(message.subject))).state == "open"
        except Problem as problem:
            # While matchmaking is away, the invitation most likely stands.
            return problem.status >= 500
