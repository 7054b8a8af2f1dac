"""What one socket's messages mean."""

import asyncio

import msgspec
from picows import WSCloseCode, WSFrame, WSMsgType, WSTransport

from qorgan_contracts.commands import AnsweredCommand, Pass, Play, PlayerCommand, Resign
from qorgan_contracts.frames import CLOSE_TOO_MANY, ClientFrame, Hello, Ping, Pong, Unwatch, Visibility, Watch
from qorgan_contracts.players import Caller
from qorgan_gateway import limits
from qorgan_gateway.gateway import Gateway
from qorgan_gateway.sockets.peer import TEXT, Peer
from qorgan_runtime.bus import encode
from qorgan_runtime.courier import Outcome

_decode = msgspec.json.Decoder(ClientFrame).decode
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_COMMANDS = (Play, Pass, Resign)
_MOST_FRAMES_BEFORE_GREETING = 2 * limits.WATCHES_A_SOCKET


class _Labelled(msgspec.Struct):
    id: str


class Session(Peer):
    __slots__ = ("_address", "_early", "_fragments", "_gateway", "_greeting", "_in_flight")

    def __init__(self, gateway: Gateway, address: str) -> None:
        super().__init__()
        self._gateway = gateway
        self._address = address
        self._fragments = b""
        self._early: list[bytes] = []
        """Messages that came while the token was being looked up."""
        self._greeting: asyncio.Task[None] | asyncio.TimerHandle | None = None
        self._in_flight = 0

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport
        gateway = self._gateway
        if gateway.limiter.wait_for(limits.SOCKETS_AN_ADDRESS, self._address):
            self.close(CLOSE_TOO_MANY, "rate_limited")
        elif gateway.roster.connect(self):
            loop = asyncio.get_running_loop()
            self._greeting = loop.call_later(limits.HELLO_SECONDS, gateway.roster.turn_away, self)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.open = False
        if self._greeting:
            self._greeting.cancel()
        self._gateway.watches.drop_all(self)
        self._gateway.roster.disconnect(self)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind = frame.msg_type
        if kind == TEXT and frame.fin:
            self._receive(frame.get_payload_as_bytes())
        elif kind in (TEXT, WSMsgType.CONTINUATION):
            self._fragments += frame.get_payload_as_bytes()
            if len(self._fragments) > limits.LARGEST_FRAME:
                self._fragments = b""
                self.close(WSCloseCode.MESSAGE_TOO_BIG, "too_large")
            elif frame.fin:
                message, self._fragments = self._fragments, b""
                self._receive(message)
        elif kind == WSMsgType.BINARY:
            self._unreadable(None, "Send JSON in text frames.")
        elif kind == WSMsgType.CLOSE:
            self.close(WSCloseCode.OK, "")

    def _receive(self, message: bytes) -> None:
        if not self.open:
            return
        caller = self.caller
        if caller is None and self.token:
            self._early.append(message)
            if len(self._early) > _MOST_FRAMES_BEFORE_GREETING:
                self.close(CLOSE_TOO_MANY, "rate_limited")
            return
        try:
            frame = _decode(message)
        except _UNREADABLE as error:
            self._unreadable(_id_in(message), str(error))
            return
        if caller is None:
            self._greet(frame)
        elif isinstance(frame, _COMMANDS):
            self._submit(frame, caller)
        elif self._gateway.limiter.wait_for(limits.FRAMES, caller.id):
            # Dropping a watch would lose events silently; a closed socket resumes.
            self.close(CLOSE_TOO_MANY, "rate_limited")
        else:
            self._control(frame)

    def _unreadable(self, command: str | None, detail: str) -> None:
        self.refuse(command, "invalid_request", detail=detail)
        if self._gateway.limiter.wait_for(limits.FRAMES, self.caller.id if self.caller else self._address):
            self.close(CLOSE_TOO_MANY, "rate_limited")

    def _greet(self, frame: ClientFrame) -> None:
        if not isinstance(frame, Hello) or not frame.token:
            self._gateway.roster.turn_away(self)
            return

        async def look_up() -> None:
            await self._gateway.roster.greet(self)
            early, self._early, self._greeting = self._early, [], None
            for message in early:
                self._receive(message)

        if self._greeting:
            self._greeting.cancel()
        self.token = frame.token
        self._greeting = asyncio.create_task(look_up())

    def _control(self, frame: ClientFrame) -> None:
        match frame:
            case Watch():
                self._gateway.watches.add(self, frame.match, frame.after)
            case Unwatch():
                self._gateway.watches.drop(self, frame.match)
            case Visibility():
                self.visible = frame.visible
            case Ping():
                self.send(encode(Pong(self._gateway.service.clock.now())))
            case _:
                self.refuse(None, "invalid_request", detail="A socket says hello once.")

    def _submit(self, command: PlayerCommand, caller: Caller) -> None:
        limiter = self._gateway.limiter
        if self._in_flight >= limits.COMMANDS_IN_FLIGHT_A_SOCKET or (
            limiter.enabled
            and (limiter.wait_for(limits.FRAMES, caller.id) or limiter.holds_back(command, caller.id))
        ):
            self.refuse(command.id, "rate_limited")
            return
        self._in_flight += 1
        self._gateway.courier.submit(command, caller.id, caller.aliases, self._answer)

    def _answer(self, command: AnsweredCommand, outcome: Outcome) -> None:
        self._in_flight -= 1
        if isinstance(outcome, str):
            self.refuse(command.id, outcome)
            if self.caller:
                self._gateway.limiter.count_refusal(self.caller.id, outcome)
        elif not self._gateway.watches.will_deliver(self, outcome[0]):
            self.send(outcome[1])


def _id_in(message: bytes) -> str | None:
    """So that a malformed command is still answered under its id."""
    try:
        return msgspec.json.decode(message, type=_Labelled).id
    except _UNREADABLE:
        return None
