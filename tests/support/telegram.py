"""Launch data as Telegram signs it."""

import hashlib
import hmac
import itertools
import json
import time
from urllib.parse import urlencode

from tests.conftest import BOT_TOKEN

_user_ids = itertools.count(7_000_000_000)


def new_telegram_id():
    return next(_user_ids)


def sign(fields, bot_token=BOT_TOKEN):
    key = hmac.new(b"WebAppData", bot_token.encode(), hashlib.sha256).digest()
    text = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    return urlencode(fields | {"hash": hmac.new(key, text.encode(), hashlib.sha256).hexdigest()})


def launch_data(telegram_id=None, name="Ойыншы", *, bot_token=BOT_TOKEN, age=0, user=None, **fields):
    """`await client.sign_in_with_telegram(launch_data())` signs in a new registered player."""
    user = {"id": telegram_id or new_telegram_id(), "first_name": name} | (user or {})
    signed = {"auth_date": int(time.time() - age), "user": json.dumps(user, ensure_ascii=False)}
    return sign(signed | fields, bot_token)
