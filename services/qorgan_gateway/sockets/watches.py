"""Gives each watching socket every event of a match, once and in order.

Live entries come over NATS, which may lose them. History, a gap and a lost last entry have one cure: the
match is marked as behind, and its tail is read from the log.
"""

import asyncio
from collections.abc import Callable
from itertools import groupby, islice

from msgspec import Struct

from qorgan_contracts.events import EntryHead
from qorgan_gateway import limits
from qorgan_gateway.sockets.peer import Peer
from qorgan_runtime import move_log
from qorgan_runtime.database import Pool
from qorgan_runtime.move_log import Row

_MATCHES_A_READ = 500
_ROWS_A_MATCH = 64
_NEWEST = 2**31


class _Watch(Struct, gc=False):
    seq: int
    """The last that the socket has."""
    checked: bool = False
    """The match, and the `seq` to resume from, are known to exist."""
    over: bool = False


class Watches:
    def __init__(self, db: Pool, acknowledge: Callable[[bytes], None]) -> None:
        self._db, self._acknowledge = db, acknowledge
        self._by_match: dict[str, dict[Peer, _Watch]] = {}
        self._by_peer: dict[Peer, dict[str, _Watch]] = {}
        self._behind: dict[str, None] = {}
        self.fell_behind = asyncio.Event()

    def add(self, peer: Peer, match: str, after: int) -> None:
        own = self._by_peer.get(peer, {})
        if match not in own and len(own) >= limits.WATCHES_A_SOCKET:
            finished = next((other for other, watch in own.items() if watch.over), None)
            if finished is None:
                peer.refuse(None, "too_many_watches", match)
                return
            self.drop(peer, finished)
        watch = _Watch(after)
        self._by_peer.setdefault(peer, {})[match] = self._by_match.setdefault(match, {})[peer] = watch
        self._mark(match)

    def drop(self, peer: Peer, match: str) -> None:
        if self._by_peer.get(peer, {}).pop(match, None):
            del self._by_match[match][peer]
            if not self._by_match[match]:
                del self._by_match[match]

    def drop_all(self, peer: Peer) -> None:
        for match in list(self._by_peer.get(peer, ())):
            self.drop(peer, match)
        self._by_peer.pop(peer, None)

    def will_deliver(self, peer: Peer, head: EntryHead) -> bool:
        watchers = self._by_match.get(head.match)
        return watchers is not None and peer in watchers and watchers[peer].seq < head.seq

    def deliver(self, head: EntryHead, frame: bytes) -> None:
        watchers = self._by_match.get(head.match)
        if watchers is None:
            return
        seq = head.seq
        for peer, watch in watchers.items():
            if watch.seq + 1 == seq:
                watch.seq = seq
                watch.checked = True
                watch.over = head.hash is not None
                peer.send(frame)
            elif watch.seq < seq:
                self._mark(head.match)

    async def check_all(self) -> None:
        """A lost last entry shows no gap."""
        matches = list(self._by_match)
        for first in range(0, len(matches), _MATCHES_A_READ):
            has: dict[str, int] = {}
            for match in matches[first : first + _MATCHES_A_READ]:
                for watch in self._by_match.get(match, {}).values():
                    if not watch.checked:
                        self._mark(match)
                    elif watch.seq < has.get(match, _NEWEST):
                        has[match] = watch.seq
            for match in await move_log.grown(self._db, has):
                self._mark(match)

    async def catch_up(self) -> None:
        while self._behind:
            matches = list(islice(self._behind, _MATCHES_A_READ))
            for match in matches:
                del self._behind[match]
            reading = {
                match: ready
                for match in matches
                # A socket that has not taken what it has is left for the next check, and holds up no other.
                if (
                    ready := {
                        p: w for p, w in self._by_match.get(match, {}).items() if p.open and not p.backed_up
                    }
                )
            }
            after = {match: min(map(_read_after, watchers.values())) for match, watchers in reading.items()}
            rows = await move_log.tails(self._db, after, _ROWS_A_MATCH)
            tails = {match: list(tail) for match, tail in groupby(rows, lambda row: row.match)}
            for match, watchers in reading.items():
                tail = tails.get(match, [])
                for peer, watch in watchers.items():
                    if (tail or not watch.checked) and self._by_match.get(match, {}).get(peer) is watch:
                        self._fill(match, peer, watch, tail)

    def _fill(self, match: str, peer: Peer, watch: _Watch, tail: list[Row]) -> None:
        for row in tail:
            if row.seq == watch.seq + 1 and not peer.backed_up:
                # Its command is settled first, or the live entry would come again as a direct answer.
                self._acknowledge(frame := row.frame())
                watch.seq = row.seq
                peer.send(frame)
            if row.seq == watch.seq:
                watch.over = row.signature is not None
        if tail and tail[-1].seq >= watch.seq:
            watch.checked = True
        if len(tail) == _ROWS_A_MATCH:
            self._mark(match)
        elif not watch.checked:
            self.drop(peer, match)
            peer.refuse(None, "not_found", match, "There is no such match, or it has no such seq.")

    def _mark(self, match: str) -> None:
        self._behind[match] = None
        self.fell_behind.set()


def _read_after(watch: _Watch) -> int:
    return watch.seq if watch.checked else max(watch.seq - 1, 0)
