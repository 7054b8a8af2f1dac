"""Accounts, sessions and operators."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qorgan_contracts.channels import Feed, Request
from qorgan_contracts.scalars import Level, Reason

BOTS: dict[Level, str] = {
    "easy": "00000000-0000-4000-8000-000000000001",
    "medium": "00000000-0000-4000-8000-000000000002",
    "hard": "00000000-0000-4000-8000-000000000003",
}
LONGEST_NAME = 32

AccountKind = Literal["guest", "telegram", "test", "simulated", "bot"]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
TelegramId = Annotated[int, Meta(ge=1, le=2**63 - 1)]


class Player(Struct, frozen=True):
    id: str
    name: str


class Session(Struct, frozen=True):
    token: str
    expires_at: datetime
    player: Player


class Caller(Struct, frozen=True):
    """Whom a token stands for."""

    id: str
    name: str
    aliases: tuple[str, ...]
    registered: bool
    """Signed in with Telegram, or a test account: may play rated matches."""
    banned: bool
    telegram_id: int | None
    expires_at: datetime


class Account(Struct, frozen=True):
    """What other services may know of a player. An alias gives the account that it now belongs to."""

    id: str
    name: str
    kind: AccountKind
    aliases: tuple[str, ...]
    """The guests who signed in to this account. The move log still holds their ids."""
    registered: bool
    banned: bool
    deleted: bool
    created_at: datetime


class Config(Struct, frozen=True):
    """What a page needs to know before anybody signs in."""

    telegram: bool
    """Whether Mini App launch data is accepted."""
    oidc: bool
    """Whether an ordinary browser can sign in with Telegram."""
    bot_username: str | None
    turn_seconds: int


class CreateGuest(Request[Session], tag="players.create_guest", frozen=True):
    pass


class CreateTestAccount(Request[Session], tag="players.create_test_account", frozen=True):
    """A registered account with no Telegram behind it. No route leads here: only operator commands do."""

    name: str
    simulated: bool = False
    """Played by a program, and marked so in its name and its kind."""
    operator: str = "cli"


class LaunchBody(Struct, frozen=True):
    init_data: Annotated[str, Meta(max_length=12_000, description="`Telegram.WebApp.initData`, untouched.")]


class SignInWithLaunch(Request[Session], tag="players.sign_in_with_launch", frozen=True):
    init_data: str
    guest: str | None


class OidcStart(Struct, frozen=True):
    url: str
    """Where to send the browser. It comes back to `/?code=…&state=…`, or `/?error=…`."""
    secret: str
    """Stays in that browser, which needs it to finish."""


class OidcBody(Struct, frozen=True):
    code: Annotated[str, Meta(min_length=1, max_length=2048)]
    state: Annotated[str, Meta(max_length=128)]
    secret: Annotated[str, Meta(max_length=128)]


class StartOidc(Request[OidcStart], tag="players.start_oidc", frozen=True):
    pass


class FinishOidc(Request[Session], tag="players.finish_oidc", frozen=True):
    answer: OidcBody
    guest: str | None


class RenewSession(Request[datetime], tag="players.renew_session", frozen=True):
    token_hash: bytes


class SignOut(Request[None], tag="players.sign_out", frozen=True):
    player: str
    token_hash: bytes | None
    """Without it, every session of the player ends."""


class SignOutBody(Struct, frozen=True):
    everywhere: bool = False


class Me(Struct, frozen=True):
    id: str
    name: str
    kind: AccountKind
    aliases: tuple[str, ...]
    registered: bool
    notices: bool
    """Whether the player wants Telegram notices."""
    may_write: bool
    """Whether the bot has leave to write to the player, as far as we know."""
    expires_at: datetime
    """When the token ends, unless it is renewed."""


class MeBody(Struct, frozen=True):
    """What is left out stays as it is."""

    name: Name | None = None
    notices: bool | None = None
    may_write: bool | None = None


class ChangeAccount(Request[None], tag="players.change_account", frozen=True):
    player: str
    changes: MeBody


class DeleteAccount(Request[None], tag="players.delete_account", frozen=True):
    player: str


class Players(Struct, frozen=True):
    players: list[Player]


class ListBlocks(Request[Players], tag="players.list_blocks", frozen=True):
    player: str


class SetBlock(Request[None], tag="players.set_block", frozen=True):
    player: str
    other: str
    blocked: bool


class Accounts(Struct, frozen=True):
    players: list[Account]


class BanRecord(Struct, frozen=True):
    at: datetime
    operator: str
    banned: bool
    """False for an unban."""
    reason: str


class AccountDetail(Account, frozen=True):
    """What an operator may know of a player."""

    telegram_id: int | None
    sessions: int
    blocked_by: int
    bans: list[BanRecord]
    """Newest first."""


class DescribeAccount(Request[AccountDetail], tag="players.describe_account", frozen=True):
    player: str


class BanBody(Struct, frozen=True):
    reason: Reason


class SetBan(Request[AccountDetail], tag="players.set_ban", frozen=True):
    player: str
    banned: bool
    operator: str
    reason: str


class Operator(Struct, frozen=True):
    name: str


class OperatorListing(Operator, frozen=True):
    telegram_id: int | None
    added_at: datetime


class AddOperator(Request[str], tag="players.add_operator", frozen=True):
    """Answers with a new token, which replaces any that the operator had."""

    name: str
    telegram_id: TelegramId | None = None
    operator: str = "cli"


class RemoveOperator(Request[None], tag="players.remove_operator", frozen=True):
    name: str
    operator: str = "cli"


class ListOperators(Request[list[OperatorListing]], tag="players.list_operators", frozen=True):
    pass


class AccountChange(Struct, tag="account_change", frozen=True):
    """Something about an account changed: whoever holds a copy reads it again."""

    player: str


ACCOUNT_CHANGES = Feed(
    "players.changes",
    AccountChange,
    "Registrations, renames, sign-outs, bans, merges (under both ids), deletions and returns.",
)
