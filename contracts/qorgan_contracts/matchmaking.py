"""How players find each other."""

from typing import Literal

from msgspec import Struct

from qorgan_contracts.channels import Request

TurnSeconds = Literal[60, 90, 120] | None


class InviteBody(Struct, frozen=True):
    turn_seconds: TurnSeconds


class Invite(Struct, frozen=True):
    code: str
    url: str


class Pairing(Struct, frozen=True):
    match: str | None


class CreateInvite(Request[Invite], tag="matchmaking.create_invite", frozen=True):
    player: str
    turn_seconds: TurnSeconds


class AcceptInvite(Request[Pairing], tag="matchmaking.accept_invite", frozen=True):
    player: str
    code: str


class MatchReady(Struct, tag="match_ready", frozen=True):
    """A match of this player's has started."""

    match: str


MatchmakingNotice = MatchReady
