"""Whom a token stands for, and who has made a request lately."""

import time
from collections import OrderedDict
from functools import partial

from qorgan_contracts.players import Caller
from qorgan_contracts.problems import Problem
from qorgan_runtime import directory
from qorgan_runtime.batches import Batches
from qorgan_runtime.database import Pool
from qorgan_runtime.service import Service

PRESENT_SECONDS = 15


def unauthorized() -> Problem:
    return Problem(401, "unauthorized", "Send a valid token as `Authorization: Bearer TOKEN`.")


class Callers:
    """Tokens are looked up on every request, so a ban or a sign-out takes effect at once."""

    def __init__(self, service: Service, db: Pool) -> None:
        self._look_ups = Batches(service, partial(directory.callers, db))
        self._last_request: OrderedDict[str, float] = OrderedDict()

    async def find(self, token: str) -> Caller | None:
        return await self._look_ups.submit(token) if token else None

    async def recognise(self, token: str) -> Caller:
        """Banned or not."""
        caller = await self.find(token)
        if caller is None:
            raise unauthorized()
        return caller

    async def identify(self, token: str) -> Caller:
        caller = await self.recognise(token)
        if caller.banned:
            raise Problem(403, "banned", "This account is banned.")
        return caller

    def note_request(self, player: str) -> None:
        now = self._last_request[player] = time.monotonic()
        self._last_request.move_to_end(player)
        while next(iter(self._last_request.values())) < now - PRESENT_SECONDS:
            self._last_request.popitem(last=False)

    def asked_lately(self, player: str) -> bool:
        return (
            player in self._last_request and self._last_request[player] > time.monotonic() - PRESENT_SECONDS
        )
