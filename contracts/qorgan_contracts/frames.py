"""WebSocket messages: JSON text frames, one message each. Commands and log entries travel as they are."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Raw, Struct

from qorgan_contracts.channels import Topic
from qorgan_contracts.commands import Pass, Play, Resign
from qorgan_contracts.events import Entry
from qorgan_contracts.lexicon import LexiconNotice
from qorgan_contracts.matchmaking import MatchmakingNotice
from qorgan_contracts.rating import RatingNotice
from qorgan_contracts.scalars import Id, Seq

CLOSE_UNAUTHORIZED = 4401
CLOSE_BANNED = 4403
CLOSE_TOO_MANY = 4429


class Hello(Struct, tag="hello", frozen=True):
    token: Annotated[str, Meta(max_length=512)]


class Watch(Struct, tag="watch", frozen=True):
    """Every event after `after` follows, once and in order."""

    match: Id
    after: Seq = 0


class Unwatch(Struct, tag="unwatch", frozen=True):
    match: Id


class Visibility(Struct, tag="visibility", frozen=True):
    """A socket counts as a visible page until it says otherwise."""

    visible: bool


class Ping(Struct, tag="ping", frozen=True):
    """For browsers, which cannot send the protocol's own pings."""


class Pong(Struct, tag="pong", frozen=True):
    now: datetime


class Refused(Struct, tag="refused", frozen=True, omit_defaults=True):
    """`id` is null when the frame was not a command. A refused watch names its `match`."""

    id: str | None
    code: str
    match: str | None = None
    detail: str | None = None


Notice = MatchmakingNotice | LexiconNotice | RatingNotice
ClientFrame = Hello | Watch | Unwatch | Visibility | Ping | Play | Pass | Resign
ServerFrame = Entry | Refused | Pong | Notice


class Delivery(Struct, frozen=True):
    player: str
    notice: Raw


NOTICES = Topic("gateway.notices", list[Delivery], "Notices for every open socket of a player.")
