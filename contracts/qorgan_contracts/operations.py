"""Running the platform: health, set-aside items, the clocks and the record of what operators did."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from qorgan_contracts.channels import Request
from qorgan_contracts.events import Outage
from qorgan_contracts.health import ConsumerLag, ReplicaHealth

SERVICES = ("lexicon", "players", "match", "timer", "matchmaking", "rating", "bot", "analytics", "gateway")
LARGEST_NUMBER = 2**53 - 1
"""Of a report, an action or a position: the largest that JavaScript counts exactly."""


class Health(Struct, frozen=True):
    replicas: list[ReplicaHealth]
    down: list[str]
    """Services with no ready replica."""
    consumers: list[ConsumerLag]


class SetAsideItem(Struct, frozen=True):
    consumer: str
    feed: str
    position: int
    at: datetime
    error: str
    retrying: bool
    payload: str


class SetAside(Struct, frozen=True):
    items: list[SetAsideItem]
    total: int


class RetryBody(Struct, frozen=True):
    consumer: Annotated[str, Meta(max_length=100)]
    position: Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)] | None = None
    """Null for all of that consumer's items."""
    reason: Annotated[str, Meta(max_length=500)] = ""


class ClocksBody(Struct, frozen=True):
    reason: Annotated[str, Meta(max_length=500)] = ""


class Retried(Struct, frozen=True):
    """An item that fails again is set aside again."""

    items: int


class Action(Struct, frozen=True):
    id: int
    at: datetime
    operator: str
    action: str
    target: str
    reason: str


class Actions(Struct, frozen=True):
    actions: list[Action]
    next: int | None
    """The `before` of the next page."""


class Clocks(Struct, frozen=True):
    paused: bool
    last_ok: datetime
    """No turn runs out after this moment: that of the pause, or of the last beat."""
    running: int
    """Open timed matches."""
    outages: list[Outage]
    """The latest, newest first."""


class ShowClocks(Request[Clocks], tag="match.show_clocks", frozen=True):
    pass


class SetClocks(Request[Clocks], tag="match.set_clocks", frozen=True):
    paused: bool
    operator: str
    reason: str
