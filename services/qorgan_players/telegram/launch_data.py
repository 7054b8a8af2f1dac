"""Checks the data with which Telegram launches a Mini App."""

import hmac
from datetime import datetime, timedelta
from urllib.parse import parse_qsl

import msgspec
from msgspec import Struct

from qorgan_contracts.players import TelegramId
from qorgan_contracts.problems import Problem

OLDEST = timedelta(days=1)
_CLOCK_SKEW = timedelta(minutes=5)


class TelegramUser(Struct, frozen=True):
    id: TelegramId
    first_name: str = ""
    last_name: str | None = None
    allows_write_to_pm: bool | None = None


def _invalid(detail: str) -> Problem:
    return Problem(401, "bad_launch_data", detail)


def signed_fields(init_data: str, bot_token: str) -> dict[str, str]:
    """The hash covers every other field, known to us or not, exactly as it arrived."""
    pairs = parse_qsl(init_data, keep_blank_values=True)
    fields = dict(pairs)
    if len(fields) != len(pairs):
        raise _invalid("The launch data repeats a field.")
    given = fields.pop("hash", "")
    key = hmac.digest(b"WebAppData", bot_token.encode(), "sha256")
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    if not hmac.compare_digest(hmac.digest(key, text.encode(), "sha256").hex().encode(), given.encode()):
        raise _invalid("The launch data was not signed for this bot.")
    return fields


def launched_by(init_data: str, bot_token: str, now: datetime) -> TelegramUser:
    fields = signed_fields(init_data, bot_token)
    try:
        signed_at = int(fields["auth_date"])
        user = msgspec.json.decode(fields["user"], type=TelegramUser, strict=False)
    except KeyError, ValueError, msgspec.DecodeError:
        raise _invalid("The launch data names no user, or no date.") from None
    if not (now - OLDEST).timestamp() <= signed_at <= (now + _CLOCK_SKEW).timestamp():
        raise Problem(401, "launch_data_expired", "The launch data is out of date. Open the game again.")
    return user
