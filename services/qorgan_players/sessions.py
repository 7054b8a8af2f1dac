"""Signing in and out. Every way in ends with one of our own tokens."""

import secrets
from datetime import datetime, timedelta

from prometheus_client import Counter

from qorgan_contracts.players import (
    AccountKind,
    CreateGuest,
    CreateTestAccount,
    FinishOidc,
    OidcStart,
    Player,
    RenewSession,
    Session,
    SignInWithLaunch,
    SignOut,
    StartOidc,
)
from qorgan_contracts.problems import Problem
from qorgan_players import names
from qorgan_players.changes import changing
from qorgan_players.telegram import setup
from qorgan_players.telegram.launch_data import TelegramUser, launched_by
from qorgan_players.telegram.oidc import OidcClient
from qorgan_runtime.actions import record_action
from qorgan_runtime.database import Connection, Database, statements
from qorgan_runtime.directory import token_hash
from qorgan_runtime.service import Service

SQL = statements("qorgan_players", "sessions")
SESSION_LENGTH = timedelta(days=90)
SESSIONS_A_PLAYER = 50

SIGN_INS = Counter("qorgan_players_sign_ins", "Sessions opened, by the kind of account.", ["kind"])


def new_token() -> str:
    return secrets.token_urlsafe(32)


async def create_guest(service: Service, _: CreateGuest) -> Session:
    return await _create(service.db, "guest", names.for_guest())


async def create_test_account(service: Service, request: CreateTestAccount) -> Session:
    name = names.chosen(request.name, simulated=request.simulated)
    async with service.db.acquire() as db, db.transaction():
        session = await _create(db, "simulated" if request.simulated else "test", name)
        await record_action(db, request.operator, "create_test_account", session.player.id, "")
    return session


async def _create(db: Database, kind: AccountKind, name: str) -> Session:
    token = new_token()
    [(player, expires_at)] = await db.fetch(SQL["create"], kind, name, token_hash(token), SESSION_LENGTH)
    SIGN_INS.labels(kind).inc()
    return Session(token, expires_at, Player(player, name))


async def sign_in_with_launch(service: Service, request: SignInWithLaunch) -> Session:
    bot_token = setup.bot_token(service.settings)
    if not bot_token:
        raise setup.not_configured()
    user = launched_by(request.init_data, bot_token, service.clock.now())
    return await sign_in(service, user, request.guest)


async def start_oidc(service: Service, _: StartOidc) -> OidcStart:
    return OidcClient.of(service.settings).start()


async def finish_oidc(service: Service, request: FinishOidc) -> Session:
    user = await OidcClient.of(service.settings).finish(request.answer, service.clock.now())
    return await sign_in(service, user, request.guest)


async def sign_in(service: Service, user: TelegramUser, guest_id: str | None) -> Session:
    """A guest becomes the Telegram account if that is new, and otherwise its alias."""
    telegram_name = names.from_telegram(f"{user.first_name} {user.last_name or ''}")
    async with changing(service) as (db, changed):
        await db.execute(SQL["take_turns"], user.id)
        guest = await db.fetchrow(SQL["lock_guest"], guest_id)
        account = await db.fetchrow(SQL["lock_telegram_account"], user.id)
        if any(row and row["banned"] for row in (guest, account)):
            raise Problem(403, "banned", "This account is banned.")
        if account is None:
            name = guest["name"] if guest and not names.is_given(guest["name"]) else telegram_name
            [account] = await db.fetch(SQL["register"], guest and guest["id"], user.id, name)
            changed.add(account["id"])
        elif guest:
            await db.execute(SQL["merge"], guest["id"], account["id"])
        player = account["id"]
        if guest:
            # A guest's token may have come in a link from somebody else, who must not gain the account.
            await end(db, guest["id"])
            changed.update((guest["id"], player))
        name = await db.fetchval(SQL["welcome"], player, telegram_name, bool(user.allows_write_to_pm))
        token = new_token()
        expires_at = await db.fetchval(SQL["open"], player, token_hash(token), SESSION_LENGTH)
        if await db.fetch(SQL["end_oldest"], player, SESSIONS_A_PLAYER) or account["deleted"]:
            changed.add(player)
    SIGN_INS.labels("telegram").inc()
    return Session(token, expires_at, Player(player, name))


async def renew(service: Service, request: RenewSession) -> datetime:
    expires_at: datetime | None = await service.db.fetchval(SQL["renew"], request.token_hash, SESSION_LENGTH)
    if expires_at is None:
        raise Problem(401, "unauthorized", "The session has ended.")
    return expires_at


async def sign_out(service: Service, request: SignOut) -> None:
    async with changing(service) as (db, changed):
        await end(db, request.player, request.token_hash)
        changed.add(request.player)


async def end(db: Connection, player: str, only: bytes | None = None) -> None:
    await db.execute(SQL["end"], player, only)
