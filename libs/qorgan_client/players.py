"""Signing in, and accounts."""

from qorgan_client.http import Api
from qorgan_contracts.players import (
    Account,
    AccountDetail,
    Accounts,
    BanBody,
    Config,
    LaunchBody,
    Me,
    MeBody,
    OidcBody,
    OidcStart,
    Operator,
    Player,
    Players,
    Session,
    SignOutBody,
)


class PlayersApi(Api):
    player: Player
    """Known after signing in."""

    def use(self, session: Session) -> Player:
        self.token, self.player = session.token, session.player
        return session.player

    async def config(self) -> Config:
        return await self.call(Config, "GET", "/config")

    async def sign_in_as_guest(self) -> Player:
        return self.use(await self.call(Session, "POST", "/auth/guest", {}))

    async def sign_in_with_telegram(self, init_data: str) -> Player:
        """A client that was a guest keeps its matches."""
        return self.use(await self.call(Session, "POST", "/auth/telegram", LaunchBody(init_data)))

    async def start_oidc(self) -> OidcStart:
        return await self.call(OidcStart, "POST", "/auth/oidc/start")

    async def finish_oidc(self, code: str, state: str, secret: str) -> Player:
        return self.use(await self.call(Session, "POST", "/auth/oidc/finish", OidcBody(code, state, secret)))

    async def renew_session(self) -> Session:
        return await self.call(Session, "POST", "/auth/renew")

    async def sign_out(self, *, everywhere: bool = False) -> None:
        await self.send("POST", "/auth/sign-out", SignOutBody(everywhere))

    async def me(self) -> Me:
        return await self.call(Me, "GET", "/me")

    async def change_me(
        self, *, name: str | None = None, notices: bool | None = None, may_write: bool | None = None
    ) -> Me:
        return await self.call(Me, "PATCH", "/me", MeBody(name, notices, may_write))

    async def delete_me(self) -> None:
        await self.send("DELETE", "/me")

    async def blocks(self) -> list[Player]:
        return (await self.call(Players, "GET", "/me/blocks")).players

    async def block(self, player: str) -> None:
        await self.send("PUT", f"/me/blocks/{player}")

    async def unblock(self, player: str) -> None:
        await self.send("DELETE", f"/me/blocks/{player}")

    async def search_players(self, name: str) -> list[Player]:
        return (await self.call(Players, "GET", "/players", name=name)).players

    async def operator(self) -> Operator:
        return await self.call(Operator, "GET", "/admin/me")

    async def find_players(
        self, text: str = "", *, banned: bool | None = None, limit: int = 50, offset: int = 0
    ) -> list[Account]:
        found = await self.call(
            Accounts, "GET", "/admin/players", q=text, banned=banned, limit=limit, offset=offset
        )
        return found.players

    async def describe_player(self, player: str) -> AccountDetail:
        return await self.call(AccountDetail, "GET", f"/admin/players/{player}")

    async def ban(self, player: str, reason: str) -> AccountDetail:
        return await self.call(AccountDetail, "POST", f"/admin/players/{player}/ban", BanBody(reason))

    async def unban(self, player: str, reason: str) -> AccountDetail:
        return await self.call(AccountDetail, "POST", f"/admin/players/{player}/unban", BanBody(reason))
