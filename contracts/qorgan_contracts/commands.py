"""What can be asked of a match, and how it travels to the match service."""

from msgspec import Struct

from qorgan_contracts.channels import Topic
from qorgan_contracts.events import MatchSetup
from qorgan_contracts.scalars import Cells, CommandId, Id


class Play(Struct, tag="play", frozen=True, gc=False):
    id: CommandId
    match: Id
    turn: int
    cells: Cells


class Pass(Struct, tag="pass", frozen=True):
    id: CommandId
    match: Id
    turn: int


class Resign(Struct, tag="resign", frozen=True):
    id: CommandId
    match: Id


class Start(Struct, tag="start", frozen=True):
    """Its `id` is the match's, so that whoever sends it again is answered with the first event."""

    id: CommandId
    match: Id
    setup: MatchSetup


class TimeOut(Struct, tag="time_out", frozen=True):
    """It names its turn, so an early, late or repeated one changes nothing. It gets no answer."""

    match: Id
    turn: int


class Void(Struct, tag="void", frozen=True):
    id: CommandId
    match: Id
    operator: str
    reason: str


PlayerCommand = Play | Pass | Resign
AnsweredCommand = Play | Pass | Resign | Start | Void
Command = Play | Pass | Resign | Start | Void | TimeOut


class Order(Struct, frozen=True, array_like=True, gc=False):
    """A command with what its sender vouches for."""

    command: Command
    by: str = ""
    aliases: tuple[str, ...] = ()
    """Guest accounts that the player has signed in from, whose seats are theirs."""
    trace: str | None = None


class Orders(Struct, tag="orders", frozen=True, omit_defaults=True):
    orders: list[Order]
    reply: str = ""
    """Direct answers go to `<reply>.entries` and `<reply>.refusals`."""
    confirm: bool = False
    """Answer accepted commands directly too: the sender does not listen to every match's events."""
    beat: bool = False
    """From a gateway: the path that a move takes is open."""


class Refusal(Struct, frozen=True):
    match: str
    id: str
    by: str
    code: str


ORDERS = Topic("match.orders", Orders, "Commands for matches. One match replica takes each message.")
