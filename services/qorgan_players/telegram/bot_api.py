"""Calls to Telegram's Bot API. A fault is logged when it begins, and not again while it lasts."""

import asyncio
import ssl
from functools import cache

import httpx
import msgspec
import structlog
from msgspec import Struct
from prometheus_client import Gauge

log = structlog.get_logger()

LONG_POLL_SECONDS = 25
_ANSWER_SECONDS = 10
_BEFORE_SENDING = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)

REACHABLE = Gauge("qorgan_players_telegram_up", "Whether the last call of a method worked.", ["method"])


@cache
def tls() -> ssl.SSLContext:
    """Loading the certificates is slow, so clients share them."""
    return httpx.create_ssl_context()


class TelegramError(Exception):
    def __init__(self, status: int | None, retry_after: float | None = None, *, in_doubt: bool = False):
        self.status = status
        """None if no answer came."""
        self.retry_after = retry_after
        self.in_doubt = in_doubt
        """Telegram may have done what was asked."""


class _Parameters(Struct, frozen=True):
    retry_after: float | None = None


class _Answer(Struct, frozen=True):
    ok: bool
    result: msgspec.Raw = msgspec.Raw(b"null")
    error_code: int | None = None
    description: str = ""
    parameters: _Parameters = _Parameters()


class BotApi:
    def __init__(self, url: str, token: str) -> None:
        self._http = httpx.AsyncClient(base_url=f"{url.rstrip('/')}/bot{token}", verify=tls())
        self._failing: set[str] = set()

    async def stay_open(self) -> None:
        """Cancelled along with the callers, so that no long poll takes the closing for a fault."""
        try:
            await asyncio.Event().wait()
        finally:
            await self._http.aclose()

    async def call[T](self, result: type[T], method: str, **parameters: object) -> T:
        seconds = _ANSWER_SECONDS + (LONG_POLL_SECONDS if "timeout" in parameters else 0)
        try:
            response = await self._http.post(method, json=parameters, timeout=seconds)
        except httpx.HTTPError as error:
            self._note(method, type(error).__name__)
            raise TelegramError(None, in_doubt=not isinstance(error, _BEFORE_SENDING)) from None
        try:
            answer = msgspec.json.decode(response.content, type=_Answer)
            if answer.ok:
                value = msgspec.json.decode(answer.result, type=result)
                self._note(method, None)
                return value
        except msgspec.DecodeError:
            self._note(method, f"{response.status_code} with a body that is not the Bot API's")
            raise TelegramError(None, in_doubt=response.is_success) from None
        status = answer.error_code or response.status_code
        self._note(method, None if status == 403 else f"{status} {answer.description}")
        raise TelegramError(status, answer.parameters.retry_after)

    def _note(self, method: str, fault: str | None) -> None:
        REACHABLE.labels(method).set(fault is None)
        if fault and method not in self._failing:
            self._failing.add(method)
            log.warning("Telegram is failing; play goes on", method=method, fault=fault)
        elif not fault and method in self._failing:
            self._failing.remove(method)
            log.info("Telegram works again", method=method)
