"""How players find each other."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qorgan_contracts.channels import Request, Topic
from qorgan_contracts.players import Account, Caller, Player
from qorgan_contracts.scalars import Id, Level, Mode, Seat

TurnSeconds = Literal[60, 90, 120] | None
InviteKind = Literal["link", "direct", "rematch"]
InviteState = Literal["open", "waiting", "started", "declined", "cancelled", "withdrawn", "expired"]
"""`waiting`: accepted, and timed, so it starts once both players are present."""


class BotMatchBody(Struct, frozen=True):
    level: Level


class InviteBody(Struct, frozen=True):
    turn_seconds: TurnSeconds
    to: Id | None = None


class Invite(Struct, frozen=True):
    """A link, a direct invitation or the offer of a rematch."""

    code: str
    url: str
    telegram_url: str | None
    """Opens the Mini App with the code as its `start_param`."""
    kind: InviteKind
    state: InviteState
    creator: Player
    to: Player | None
    acceptor: Player | None
    turn_seconds: int | None
    rematch_of: str | None
    expires_at: datetime
    match: str | None


class Pairing(Struct, frozen=True):
    match: str | None


class QueueState(Struct, frozen=True):
    match: str | None
    state: Literal["waiting", "paired", "started", "left"]
    """`paired`: an opponent has been found, and has yet to confirm."""
    waited_seconds: float = 0


class MatchInPlay(Struct, frozen=True):
    id: str
    mode: Mode
    players: tuple[Player, Player]
    seat: Seat
    """The caller's."""
    to_move: Seat
    turn_seconds: int | None
    deadline: datetime | None
    started_at: datetime


class Lobby(Struct, frozen=True):
    """What a player can go back to, newest first."""

    matches: list[MatchInPlay]
    sent: list[Invite]
    received: list[Invite]
    """With the links that the player has accepted and waits on."""


class DrainBody(Struct, frozen=True):
    draining: bool
    reason: Annotated[str, Meta(max_length=500)] = ""


class Drain(Struct, frozen=True):
    """`operator`, `reason` and `since` are those of the last change."""

    draining: bool
    operator: str
    reason: str
    since: datetime
    timed_matches: int
    """Still running. Maintenance need not wait for the untimed ones."""
    untimed_matches: int


class Who(Struct, frozen=True):
    """A player, with the guest accounts that they have signed in from."""

    id: str
    aliases: tuple[str, ...] = ()
    name: str = ""

    @classmethod
    def of(cls, account: Caller | Account) -> Who:
        return cls(account.id, account.aliases, account.name)

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.aliases)


class StartBotMatch(Request[str], tag="matchmaking.start_bot_match", frozen=True):
    player: Who
    level: Level


class CreateInvite(Request[Invite], tag="matchmaking.create_invite", frozen=True):
    player: Who
    turn_seconds: TurnSeconds
    to: str | None = None


class GetInvite(Request[Invite], tag="matchmaking.get_invite", frozen=True):
    code: str


class AcceptInvite(Request[Pairing], tag="matchmaking.accept_invite", frozen=True):
    player: Who
    code: str


class DeclineInvite(Request[Invite], tag="matchmaking.decline_invite", frozen=True):
    player: Who
    code: str


class CancelInvite(Request[Invite], tag="matchmaking.cancel_invite", frozen=True):
    player: Who
    code: str


class AskForRematch(Request[Invite], tag="matchmaking.ask_for_rematch", frozen=True):
    player: Who
    match: str


class JoinQueue(Request[QueueState], tag="matchmaking.join_queue", frozen=True):
    player: str


class LeaveQueue(Request[QueueState], tag="matchmaking.leave_queue", frozen=True):
    player: str


class GetLobby(Request[Lobby], tag="matchmaking.get_lobby", frozen=True):
    player: Who


class GetDrain(Request[Drain], tag="matchmaking.get_drain", frozen=True):
    pass


class SetDrain(Request[Drain], tag="matchmaking.set_drain", frozen=True):
    draining: bool
    operator: str
    reason: str


class MatchReady(Struct, tag="match_ready", frozen=True):
    """A match of this player's has started."""

    match: str
    mode: Mode
    invite: str | None = None
    """The code of the invitation or rematch that it came from."""


class Paired(Struct, tag="paired", frozen=True):
    """The queue has found an opponent. A visible page confirms by repeating `PUT /queue`."""

    confirm_by: datetime


class Invited(Struct, tag="invited", frozen=True):
    """A direct invitation or the offer of a rematch has come."""

    invite: Invite


class InviteChanged(Struct, tag="invite_changed", frozen=True):
    """It was declined, cancelled or withdrawn, or a friend has begun or ceased to wait on it."""

    code: str
    state: InviteState


MatchmakingNotice = MatchReady | Paired | Invited | InviteChanged

INVITED = Topic("matchmaking.invited", Invite, "Direct invitations, as they are made.")
