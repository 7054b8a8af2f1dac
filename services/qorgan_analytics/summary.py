"""What is kept of a match: one row, made from its ending or from its log."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from qorgan_contracts.events import Entry
from qorgan_contracts.matches import Course, Ending
from qorgan_rules.endings import course_of, ending_of
from qorgan_rules.state import rebuild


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


_decode_lines = msgspec.json.Decoder(Entry).decode_lines


def summarise(ending: Ending, course: Course) -> Summary:
    result = ending.result
    queued = course.queued or (None, None)
    score = course.score if result else (None, None)
    return Summary(
        ending.at,
        ending.match,
        course.started_at,
        *ending.players,
        queued[0],
        queued[1],
        course.turns,
        ending.words,
        result.winner if result else None,
        score[0],
        score[1],
        ending.voided,
        ending.mode,
        course.bot,
        result.reason if result else None,
        course.words,
    )


def summarise_log(ending: Ending, transcript: bytes) -> Summary:
    """Takes nothing on the ending's word. Raises `ValueError` if the log is not that of an ended match."""
    entries = _decode_lines(transcript)
    if len(entries) != ending.seq:
        raise ValueError(f"the log of match {ending.match} has {len(entries)} of its {ending.seq} entries")
    state = rebuild(entries)
    if not state.over:
        raise ValueError(f"the log of match {ending.match} lacks its end")
    # A void of a finished match follows the finish, which still says when the match ended.
    began, ended = entries[0].at, entries[-2 if state.voided and state.result else -1].at
    logged = ending_of(state, ending.match, ending.seq, began, ended, b"")
    return summarise(logged, logged.course or course_of(state, began))
