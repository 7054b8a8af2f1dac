"""Audits, and the exported match. An export stays readable for ever: a new field needs a default."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from qorgan_contracts.events import Outage
from qorgan_contracts.matches import Ending, RefusedAttempt
from qorgan_contracts.players import Player
from qorgan_contracts.scalars import Seat

PublicKey = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Hex = Annotated[str, Meta(pattern="^(?:[0-9a-f]{2})*$")]

FindingCode = Literal[
    "missing_event",
    "broken_chain",
    "misplaced_event",
    "unreadable_event",
    "against_the_rules",
    "bad_signature",
    "records_differ",
    "rating_differs",
    "export_edited",
    "wrong_key",
]


class Finding(Struct, frozen=True):
    match: str | None
    """Null when the fault is in the numbered list of endings, and so of no known match."""
    seq: int | None
    """The first bad event, or null when the fault is not in one."""
    code: FindingCode
    reason: str


class Audit(Struct, frozen=True):
    match: str
    events: int
    finding: Finding | None
    state: Literal["open", "finished", "voided"] | None = None
    """Null, like the fields below, when there is a finding."""
    hash: str | None = None
    key: str | None = None
    """The public key that signed the last event. An open match has no signature."""
    unchecked: list[str] = []
    """What this audit cannot vouch for, in sentences."""


class LogAudit(Struct, frozen=True):
    """Of some whole matches, in the order of their ids."""

    matches: int
    open: int
    """How many of them are open, and so unsigned."""
    events: int
    findings: list[Finding]
    next: str | None
    """The `start` of the next page."""


class Rated(Struct, frozen=True):
    players: tuple[str, str]
    winner: Seat | None


class Records(Struct):
    """What the installation knows of a match outside its log."""

    endings: list[Ending] = []
    listed_as_open: bool = False
    rated: Rated | None = None
    """As the rating ledger has it."""
    rating_pending: bool = False
    """The rating service has yet to apply one of the endings."""


class WordStanding(Struct, frozen=True):
    word: str
    lexicon: int
    standing: int
    """A sum of 1 (known), 2 (playable), 4 (common) and 8 (offensive)."""


class ExportedEvent(Struct, frozen=True):
    seq: int
    at: Any
    event: Any
    """`at` and `event` repeat the payload, for people to read."""
    payload: str
    """The exact text that `hash` covers."""
    hash: Hex
    signature: Hex | None


class ExportFormat(Struct, frozen=True):
    format: Literal["qorgan-match"]
    version: int


class Export(ExportFormat, frozen=True):
    match: str
    exported_at: datetime
    players: list[Player]
    events: list[ExportedEvent]
    words: list[WordStanding]
    outages: list[Outage]
    refused: list[RefusedAttempt]
    records: Records
    earlier_keys: list[PublicKey]
    """Keys that the installation signed with before, and still trusts."""
    key: PublicKey
    seal: Hex
    """`key`'s signature on everything else in the file."""


class Verification(Audit, frozen=True, kw_only=True):
    sealed_by: str
    """The key that the file names. It has sealed the file only if there is no finding."""
    vouched_for: bool
    """That key is one that the verifier insisted on."""
