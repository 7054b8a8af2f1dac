"""A stand-in for Telegram on a loopback port: the Bot API, and the OpenID provider."""

import asyncio
import base64
import hashlib
import secrets
import time
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web
from joserfc import jwt
from joserfc.jwk import RSAKey

from tests.conftest import BOT_TOKEN

CLIENT_ID, CLIENT_SECRET = "42", "client-secret"
BOT_USERNAME = "qorgan_test_bot"
KEY = RSAKey.generate_key(2048, {"kid": "rsa"})
UNUSABLE_KEY = {"kty": "EC", "crv": "unheard-of", "kid": "other", "x": "AA", "y": "AA"}


class TelegramServer:
    def __init__(self):
        self.sent = []
        """The messages that were accepted, each with its time as `at`."""
        self.refused = []
        self.refusals = []
        """Answers for the next `sendMessage` calls, as (status, parameters)."""
        self.polls = self.most_polls_at_once = 0
        self._updates, self._news, self._codes = [], asyncio.Event(), {}

    @property
    def settings(self):
        return {
            "telegram_bot_token": BOT_TOKEN,
            "telegram_api_url": self.url,
            "telegram_issuer": self.url,
            "telegram_client_id": CLIENT_ID,
            "telegram_client_secret": CLIENT_SECRET,
        }

    def sent_to(self, chat):
        return [message for message in self.sent if message["chat_id"] == chat]

    def write(self, chat, text, chat_type="private"):
        """A user writes to the bot. No update is ever forgotten, so a new poller gets them all again."""
        message = {"chat": {"id": chat, "type": chat_type}, "text": text}
        self._updates.append({"update_id": len(self._updates) + 1, "message": message})
        self._news.set()

    def consent(self, url, telegram_id, key=KEY, **claims):
        """A user agrees on the page at `url`. Returns the code and state that the browser brings back."""
        asked, now = dict(parse_qsl(urlsplit(url).query)), int(time.time())
        assert asked["code_challenge_method"] == "S256"
        assert {"openid", "profile"} <= set(asked["scope"].split())
        usual = {"iss": self.url, "aud": asked["client_id"], "iat": now, "exp": now + 60}
        usual |= {"sub": "1234", "id": telegram_id, "name": "Браузер", "nonce": asked["nonce"]}
        claims = {name: value for name, value in (usual | claims).items() if value is not None}
        code = secrets.token_urlsafe()
        self._codes[code] = asked, jwt.encode({"alg": "RS256", "kid": key.kid}, claims, key)
        return code, asked["state"]

    async def _sign_in_page(self, request):
        code, state = self.consent(str(request.url), 7)
        back = f"{request.query['redirect_uri']}?state={state}"
        links = f'<a href="{back}&code={code}">Agree</a> <a href="{back}&error=access_denied">Decline</a>'
        return web.Response(text=links, content_type="text/html")

    async def _token(self, request):
        form = await request.post()
        asked, id_token = self._codes.pop(form["code"], (None, None))
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        credentials = base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if (
            asked is None
            or request.headers["Authorization"] != f"Basic {credentials}"
            or asked["code_challenge"] != challenge.decode().rstrip("=")
            or asked["redirect_uri"] != form["redirect_uri"]
        ):
            return web.json_response({"error": "invalid_grant"}, status=400)
        return web.json_response({"id_token": id_token})

    async def _keys(self, _):
        return web.json_response({"keys": [UNUSABLE_KEY, KEY.as_dict(private=False)]})

    async def _get_me(self, _):
        return web.json_response({"ok": True, "result": {"id": 42, "username": BOT_USERNAME}})

    async def _get_updates(self, request):
        asked = await request.json()
        self.polls += 1
        self.most_polls_at_once = max(self.most_polls_at_once, self.polls)
        try:
            if len(self._updates) < max(asked["offset"], 1):
                self._news.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), asked["timeout"])
        finally:
            self.polls -= 1
        updates = [update for update in self._updates if update["update_id"] >= asked["offset"]]
        return web.json_response({"ok": True, "result": updates})

    async def _send_message(self, request):
        message = await request.json() | {"at": time.monotonic()}
        if self.refusals:
            status, parameters = self.refusals.pop(0)
            self.refused.append(message)
            answer = {"ok": False, "error_code": status, "description": "No", "parameters": parameters}
            return web.json_response(answer, status=status)
        self.sent.append(message)
        return web.json_response({"ok": True, "result": {"message_id": len(self.sent)}})

    @asynccontextmanager
    async def running(self):
        app = web.Application()
        app.router.add_get("/auth", self._sign_in_page)
        app.router.add_post("/token", self._token)
        app.router.add_get("/.well-known/jwks.json", self._keys)
        app.router.add_post(f"/bot{BOT_TOKEN}/getMe", self._get_me)
        app.router.add_post(f"/bot{BOT_TOKEN}/getUpdates", self._get_updates)
        app.router.add_post(f"/bot{BOT_TOKEN}/sendMessage", self._send_message)
        runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.01)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()
