"""Kinds of argument that several commands take. Each raises `ValueError`, which click shows as advice."""

from datetime import UTC, datetime

import msgspec

from qorgan_contracts.scalars import Reason

LONGEST_OPERATOR = 100


def time(text: str) -> datetime:
    try:
        given = datetime.fromisoformat(text)
        return given.replace(tzinfo=given.tzinfo or UTC).astimezone(UTC)
    except ValueError, OverflowError:
        raise ValueError(
            "Write it as 2026-03-21, 2026-03-21T18:30 (UTC) or 2026-03-21T23:30+05:00."
        ) from None


def reason(text: str) -> str:
    try:
        msgspec.convert(text, Reason)
    except msgspec.ValidationError:
        raise ValueError("A reason is 1 to 500 characters of text.") from None
    return text


def optional_reason(text: str) -> str:
    return text and reason(text)


def operator(text: str) -> str:
    if not text.strip() or len(text) > LONGEST_OPERATOR:
        raise ValueError(f"Give your name, in 1 to {LONGEST_OPERATOR} characters, for the record of actions.")
    return text
