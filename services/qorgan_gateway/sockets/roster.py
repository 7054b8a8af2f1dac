"""The open sockets of this gateway, by player."""

from picows import WSCloseCode
from prometheus_client import Gauge

from qorgan_contracts.frames import CLOSE_BANNED, CLOSE_TOO_MANY, CLOSE_UNAUTHORIZED, Delivery
from qorgan_contracts.matches import SOCKET_CHANGES, SocketChange
from qorgan_contracts.players import AccountChange
from qorgan_contracts.presence import Present, WhoIsPresent
from qorgan_gateway import limits
from qorgan_gateway.callers import Callers
from qorgan_gateway.sockets.peer import Peer
from qorgan_runtime.feeds import Numbered
from qorgan_runtime.service import Service, as_problem

SOCKETS = Gauge("qorgan_gateway_sockets", "Open sockets.")
_CLOSE_CODES: dict[str, int | WSCloseCode] = {"unauthorized": CLOSE_UNAUTHORIZED, "banned": CLOSE_BANNED}
_CHANGES_A_MESSAGE = 2000


class Roster:
    def __init__(self, service: Service, callers: Callers) -> None:
        self._service, self._callers = service, callers
        self._all: set[Peer] = set()
        self._by_player: dict[str, list[Peer]] = {}
        self._changes: list[SocketChange] = []
        SOCKETS.set_function(lambda: len(self._all))

    def connect(self, peer: Peer) -> bool:
        if len(self._all) >= limits.SOCKETS_A_GATEWAY or self._service.stopping.is_set():
            peer.close(WSCloseCode.TRY_AGAIN_LATER, "unavailable")
            return False
        self._all.add(peer)
        return True

    async def greet(self, peer: Peer) -> None:
        """Finds whom the socket's token stands for now, or closes it."""
        try:
            caller = await self._callers.identify(peer.token)
        except Exception as error:
            self.turn_away(peer, as_problem(error, "hello").code)
            return
        if not peer.open:
            return
        if peer.caller and peer.caller.id != caller.id:
            peer.close(WSCloseCode.SERVICE_RESTART, "account_changed")
            return
        known, peer.caller = peer.caller, caller
        if known is None:
            peers = self._by_player.setdefault(caller.id, [])
            peers.append(peer)
            self._changes.append(SocketChange(caller.id, self._service.clock.now(), connected=True))
            # The oldest goes: it is the likeliest to be a dead connection that nobody has noticed.
            for oldest in peers[: -limits.SOCKETS_A_PLAYER]:
                oldest.close(CLOSE_TOO_MANY, "too_many_sockets")

    def turn_away(self, peer: Peer, code: str = "unauthorized") -> None:
        peer.refuse(None, code)
        peer.close(_CLOSE_CODES.get(code, WSCloseCode.TRY_AGAIN_LATER), code)

    def disconnect(self, peer: Peer) -> None:
        self._all.discard(peer)
        if peer.caller:
            player = peer.caller.id
            self._by_player[player].remove(peer)
            if not self._by_player[player]:
                del self._by_player[player]
            self._changes.append(SocketChange(player, self._service.clock.now(), connected=False))

    async def recheck(self, changes: list[Numbered[AccountChange]]) -> None:
        for player in {change.item.player for change in changes}:
            for peer in list(self._by_player.get(player, ())):
                await self.greet(peer)

    async def deliver(self, deliveries: list[Delivery]) -> None:
        for delivery in deliveries:
            for peer in self._by_player.get(delivery.player, ()):
                peer.send(bytes(delivery.notice))

    async def who_is_present(self, request: WhoIsPresent) -> Present:
        return Present([player for player in request.players if self._is_present(player)])

    def _is_present(self, player: str) -> bool:
        return self._callers.asked_lately(player) or any(
            peer.visible for peer in self._by_player.get(player, ())
        )

    async def publish_changes(self) -> None:
        changes, self._changes = self._changes, []
        for first in range(0, len(changes), _CHANGES_A_MESSAGE):
            await self._service.bus.publish(SOCKET_CHANGES, changes[first : first + _CHANGES_A_MESSAGE])

    async def close_all(self) -> None:
        now = self._service.clock.now()
        self._changes += [SocketChange(player, now, connected=False) for player in self._by_player]
        for peer in list(self._all):
            peer.close(WSCloseCode.SERVICE_RESTART, "restarting")
        await self.publish_changes()
