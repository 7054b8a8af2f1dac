"""The matches that this replica has in memory."""

from collections import OrderedDict
from collections.abc import Iterable

import msgspec
import structlog

from qorgan_match.stream import Stream
from qorgan_runtime import move_log
from qorgan_runtime.database import Database

log = structlog.get_logger()

MOST_MATCHES = 30_000


class Cache(OrderedDict[str, Stream]):
    async def refresh(self, db: Database, matches: Iterable[str]) -> dict[str, Stream]:
        """Brings matches up to the log's end in one query. One whose log cannot be read is left out."""
        streams = {match: self.get(match) or Stream(match) for match in matches}
        for row in await move_log.tails(db, {match: stream.seq for match, stream in streams.items()}):
            try:
                if row.match in streams:
                    streams[row.match].read(row)
            except msgspec.DecodeError, ValueError:
                log.exception("damaged log", match=row.match, seq=row.seq)
                del streams[row.match]
                self.pop(row.match, None)
        for stream in streams.values():
            self.keep(stream)
        return streams

    def keep(self, stream: Stream) -> None:
        """The oldest makes room. If it is still in play, that costs one read of its log."""
        if stream.state is None or stream.state.over:
            self.pop(stream.match, None)
            return
        self[stream.match] = stream
        if len(self) > MOST_MATCHES:
            self.popitem(last=False)
