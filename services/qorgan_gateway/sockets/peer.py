"""The sending side of one socket."""

from picows import WSCloseCode, WSListener, WSMsgType, WSTransport
from prometheus_client import Counter

from qorgan_contracts.frames import Refused
from qorgan_contracts.players import Caller
from qorgan_runtime.bus import encode

TEXT = WSMsgType.TEXT
SLOW_READERS = Counter("qorgan_gateway_slow_readers", "Sockets closed for not reading.")


class Peer(WSListener):
    __slots__ = ("caller", "open", "token", "transport", "visible")
    transport: WSTransport

    def __init__(self) -> None:
        self.caller: Caller | None = None
        self.token = ""
        self.visible = self.open = True

    def send(self, frame: bytes) -> None:
        if self.open:
            self.transport.send(TEXT, frame)

    def refuse(
        self, command: str | None, code: str, match: str | None = None, detail: str | None = None
    ) -> None:
        self.send(encode(Refused(command, code, match, detail)))

    def close(self, code: int | WSCloseCode, reason: str) -> None:
        if self.open:
            self.open = False
            self.transport.send_close(code, reason.encode())  # type: ignore[arg-type]
            self.transport.disconnect(graceful=not self.backed_up)

    @property
    def backed_up(self) -> bool:
        return self.transport.underlying_transport.get_write_buffer_size() > 0

    def pause_writing(self) -> None:
        """The bounded queue is full. The client can come back and resume from its last `seq`."""
        SLOW_READERS.inc()
        self.open = False
        self.transport.disconnect(graceful=False)
