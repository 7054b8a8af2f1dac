"""What is kept of a match: one row, made from its log."""

from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from qorgan_contracts.events import Entry, MatchFinished, MatchStarted, MatchVoided
from qorgan_contracts.matches import Ending


class Summary(NamedTuple):
    """A row of `analytics.matches`, in the order of its columns."""

    ended_at: datetime
    match_id: str
    started_at: datetime
    seat_0: str
    seat_1: str
    queued_0: float | None
    queued_1: float | None
    turns: int
    word_count: int
    winner: int | None
    score_0: int | None
    score_1: int | None
    voided: bool
    mode: str
    bot: str | None
    reason: str | None
    words: str


class _Turn(Struct, gc=False):
    word: str = ""
    seat: int = -1
    turn: int = -1


class _Line(Struct, gc=False):
    """As much of an entry as counting takes. Only a match's first and last entries are decoded in full."""

    event: _Turn


_decode_lines = msgspec.json.Decoder(_Line).decode_lines
_decode_entry = msgspec.json.Decoder(Entry).decode


def summarise(ending: Ending, transcript: bytes) -> Summary:
    """Raises `ValueError` if the log is not that of a match which ended so."""
    lines = _decode_lines(transcript)
    if len(lines) != ending.seq:
        raise ValueError(f"the log of match {ending.match} has {len(lines)} of its {ending.seq} entries")
    first = _decode_entry(transcript[: transcript.index(b"\n")])
    # A void of a finished match follows the finish, which still says how and when the match ended.
    last = _decode_entry(transcript.rsplit(b"\n", 2)[-2 if ending.voided and ending.result else -1])
    setup, end = first.event, last.event
    if not isinstance(setup, MatchStarted) or not isinstance(end, MatchFinished | MatchVoided):
        raise ValueError(f"the log of match {ending.match} lacks its start or its end")

    finish = end if isinstance(end, MatchFinished) else None
    words = [line.event.word for line in lines if line.event.word]
    # A clock extension names a turn too, but has no seat, and finishes none.
    turns = next((e.turn + 1 for line in reversed(lines) if (e := line.event).turn >= 0 and e.seat >= 0), 0)
    queued = setup.queued or (None, None)
    score = finish.score if finish else (None, None)
    return Summary(
        last.at,
        ending.match,
        first.at,
        *setup.players,
        queued[0],
        queued[1],
        turns,
        len(words),
        finish.winner if finish else None,
        score[0],
        score[1],
        ending.voided,
        setup.mode,
        setup.bot,
        finish.reason if finish else None,
        " ".join(words),
    )
