"""Friendly matches by link."""

import secrets
from datetime import timedelta

from qorgan_contracts.matchmaking import AcceptInvite, CreateInvite, Invite, Pairing
from qorgan_contracts.players import Player
from qorgan_contracts.problems import Problem
from qorgan_matchmaking.starts import Starts
from qorgan_runtime.presence import present
from qorgan_runtime.service import Service

_FIND = "SELECT * FROM matchmaking.invites WHERE code = $1"


class Invites:
    def __init__(self, service: Service, starts: Starts) -> None:
        self._service, self._starts = service, starts

    async def create(self, request: CreateInvite) -> Invite:
        code = secrets.token_hex(8)
        insert = "INSERT INTO matchmaking.invites (code, creator, turn_seconds) VALUES ($1, $2, $3)"
        await self._service.db.execute(insert, code, request.player.id, request.turn_seconds)
        url, creator = f"{self._service.settings.public_url}/invite/{code}", Player(request.player.id, "")
        until = self._service.clock.now() + timedelta(days=1)
        return Invite(
            code, url, None, "link", "open", creator, None, None, request.turn_seconds, None, until, None
        )

    async def accept(self, request: AcceptInvite) -> Pairing:
        invite = await self._service.db.fetchrow(_FIND, request.code)
        if invite is None:
            raise Problem(404, "not_found", "There is no such invitation.")
        creator, turn_seconds = invite["creator"], invite["turn_seconds"]
        if creator == request.player.id:
            raise Problem(409, "own_invite", "Send this link to a friend: you cannot accept it yourself.")
        if turn_seconds and not invite["match_id"] and not await present(self._service.bus, [creator]):
            return Pairing(None)
        async with self._service.db.acquire() as db, db.transaction():
            [invite] = await db.fetch(f"{_FIND} FOR UPDATE", request.code)
            match = invite["match_id"]
            if match is None:
                seats = (creator, request.player.id) if secrets.randbits(1) else (request.player.id, creator)
                match = await self._starts.store(db, seats, turn_seconds)
                update = "UPDATE matchmaking.invites SET acceptor = $2, match_id = $3 WHERE code = $1"
                await db.execute(update, request.code, request.player.id, match)
            elif invite["acceptor"] != request.player.id:
                raise Problem(409, "invite_taken", "Someone else has accepted this invitation.")
        await self._starts.send(match)
        return Pairing(match)
