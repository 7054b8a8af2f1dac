"""The keys that an audit trusts. They come from the settings, never from the database under audit."""

import re

from qorgan_contracts.problems import Problem
from qorgan_runtime.chain import Signer
from qorgan_runtime.settings import Settings


def public_key(text: str) -> str:
    key = text.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise Problem(503, "bad_setting", "A public key is 64 hexadecimal digits.")
    return key


def earlier_keys(settings: Settings) -> list[str]:
    try:
        return [public_key(key) for key in settings.trusted_keys.split(",") if key.strip()]
    except Problem as problem:
        raise Problem(503, "bad_setting", f"Bad setting QORGAN_TRUSTED_KEYS: {problem.detail}") from None


def trusted_keys(settings: Settings) -> list[str]:
    """An auditor needs no secret: QORGAN_TRUSTED_KEYS alone will do."""
    earlier = earlier_keys(settings)
    if earlier and settings.signing_key is None:
        return earlier
    return [Signer(settings.required("signing_key")).public_key, *earlier]
