"""Audits one match: its chain, its rules and its signatures, then the records kept beside the log."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from qorgan_audit.evidence import Background, Evidence
from qorgan_audit.rejudge import Breach, check_same, rejudge
from qorgan_contracts.audit import Audit, Finding, FindingCode, Rated, Records
from qorgan_contracts.events import Entry, Event, MatchFinished, MatchVoided
from qorgan_contracts.matches import Ending
from qorgan_rules.endings import ending_of
from qorgan_rules.state import State, evolve
from qorgan_runtime.chain import GENESIS, is_signed_by, link
from qorgan_runtime.move_log import Row, decode_entry
from qorgan_runtime.ratings import Outcome

OPEN_MATCH = (
    "The match is open, so nothing in it is signed yet: its last events could have been removed, "
    "or all of it rewritten with legal moves, unseen."
)
RATING_PENDING = "The rating service has not applied this match's ending yet, so the ledger was not compared."
UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)
_ENDS = (MatchFinished, MatchVoided)


class _Fault(Exception):
    def __init__(self, seq: int | None, code: FindingCode, reason: str) -> None:
        self.seq, self.code, self.reason = seq, code, reason


def audit(evidence: Evidence, background: Background, keys: Sequence[str]) -> Audit:
    match, rows, records = evidence.match, evidence.rows, evidence.records
    try:
        state, endings, key = _walk(evidence, background, keys)
        _compare_endings(endings, records, len(rows))
        if not records.rating_pending:
            _compare_rating(Outcome.of(match, state), records.rated)
    except _Fault as fault:
        return Audit(match, len(rows), Finding(match, fault.seq, fault.code, fault.reason))
    if not state.over:
        return Audit(match, len(rows), None, "open", rows[-1].hash.hex(), None, [OPEN_MATCH])
    unchecked = [RATING_PENDING] if records.rating_pending and state.setup.mode == "rated" else []
    return Audit(
        match, len(rows), None, "voided" if state.voided else "finished", endings[-1].hash, key, unchecked
    )


def _walk(
    evidence: Evidence, background: Background, keys: Sequence[str]
) -> tuple[State, list[Ending], str | None]:
    """Returns the last state, the endings that the log holds and the key that signed the last of them."""
    state, key, last_hash = None, None, GENESIS
    due: list[Event] = []
    endings = []
    for seq, row in enumerate(evidence.rows, 1):
        entry = _read(evidence.match, seq, row, last_hash)
        last_hash = row.hash
        try:
            due = due or rejudge(state, entry, background)
            check_same(entry.event, due.pop(0))
        except Breach as breach:
            raise _Fault(seq, "against_the_rules", str(breach)) from None
        except OverflowError, TypeError:
            raise _Fault(seq, "unreadable_event", "A time in it is out of range or has no zone.") from None
        state = evolve(state, entry.event)
        if isinstance(entry.event, _ENDS):
            key = _signer(row, keys)
            started_at = decode_entry(evidence.rows[0].payload).at
            endings.append(ending_of(state, entry.match, seq, started_at, entry.at, last_hash))
        elif row.signature is not None:
            raise _Fault(seq, "bad_signature", "It has a signature, which only an ending or a void gets.")
    if state is None:
        raise _Fault(1, "missing_event", "The match is on record, but its whole log is gone.")
    if due:
        raise _Fault(len(evidence.rows) + 1, "missing_event", "The match ends here, but its ending is gone.")
    return state, endings, key


def _read(match: str, seq: int, row: Row, last_hash: bytes) -> Entry:
    if row.seq != seq:
        raise _Fault(seq, "missing_event", f"It is gone or out of order: in its place is event {row.seq}.")
    try:
        entry = decode_entry(row.payload)
    except UNREADABLE as error:
        raise _Fault(seq, "unreadable_event", f"It cannot be read: {error}") from None
    if entry.seq != seq or entry.match != match:
        reason = f"It was written as event {entry.seq} of match {entry.match}."
        raise _Fault(seq, "misplaced_event", reason)
    if link(last_hash, row.payload) != row.hash:
        raise _Fault(seq, "broken_chain", "Its hash is not that of its text and the event before it.")
    if entry.at.tzinfo is None:
        raise _Fault(seq, "unreadable_event", "Its time has no zone.")
    return entry


def _signer(row: Row, keys: Sequence[str]) -> str:
    for key in keys:
        if row.signature and is_signed_by(key, row.hash, row.signature):
            return key
    raise _Fault(
        row.seq,
        "bad_signature",
        "No trusted key signed it. Either this event or an earlier one was forged and the hashes recomputed, "
        "or it was signed with an earlier key that QORGAN_TRUSTED_KEYS lacks.",
    )


def _compare_endings(logged: list[Ending], records: Records, last_seq: int) -> None:
    # An ending need not tell the match's course, but one that does must tell it truly.
    courses = {ending.seq: ending.course for ending in logged}
    recorded = [replace(e, trace=None, course=e.course or courses.get(e.seq)) for e in records.endings]
    for ending in recorded:
        if ending.seq > last_seq:
            reason = f"The log stops at event {last_seq}, but an ending is on record at event {ending.seq}."
            raise _Fault(last_seq + 1, "missing_event", reason)
    if recorded != logged:
        seq = min((ending.seq for ending in set(recorded) ^ set(logged)), default=last_seq)
        raise _Fault(seq, "records_differ", "The list of endings does not say what the log says.")
    if logged and records.listed_as_open:
        raise _Fault(None, "records_differ", "The match has ended, but is listed as open.")
    if not logged and not records.listed_as_open:
        reason = "The log has no ending, yet the match is not listed as open."
        raise _Fault(last_seq + 1, "missing_event", reason)


def _compare_rating(outcome: Outcome, rated: Rated | None) -> None:
    due = Rated(outcome.players, outcome.winner) if outcome.counts() else None
    if rated != due:
        reason = f"The log gives {_outcome(due)}, but the rating ledger has {_outcome(rated)}."
        raise _Fault(None, "rating_differs", reason)


def _outcome(rated: Rated | None) -> str:
    if rated is None:
        return "no rated result"
    if rated.winner is None:
        return f"a draw between {rated.players[0]} and {rated.players[1]}"
    return f"a win for {rated.players[rated.winner]} over {rated.players[1 - rated.winner]}"
