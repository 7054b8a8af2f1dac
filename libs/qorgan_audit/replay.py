"""Everything about one match on one screen: its timeline, its rating effect and its audit."""

from datetime import timedelta

from qorgan_audit import store, timeline
from qorgan_audit.audit import audit
from qorgan_audit.keys import trusted_keys
from qorgan_contracts.audit import Finding
from qorgan_contracts.disputes import SIDE_RECORDS_KEPT_FOR, Replay
from qorgan_contracts.events import MatchFinished, MatchVoided
from qorgan_contracts.problems import Problem
from qorgan_rules.state import rebuild
from qorgan_runtime import directory, ratings
from qorgan_runtime.move_log import Row, decode_entry
from qorgan_runtime.service import Service

MARGIN = timedelta(minutes=1)
"""Connects and disconnects are shown this long before the start and after the end."""


async def replay(service: Service, match: str) -> Replay:
    db, now = service.db, service.clock.now()
    evidence, attempts = await store.evidence_of(db, match), await store.attempts(db, match)
    words = store.words_in(evidence.rows) | {attempt.word for attempt in attempts if attempt.word}
    background = await store.background(db, words)
    audited = audit(evidence, background, trusted_keys(service.settings))
    rows = _sound_rows(evidence.rows, audited.finding)
    entries = [decode_entry(row.payload) for row in rows]
    state, seats = rebuild(entries), timeline.seats_in(entries, attempts)
    ended = next((entry.at for entry in entries if isinstance(entry.event, MatchFinished | MatchVoided)), now)
    changes = await store.socket_changes(db, list(seats), entries[0].at - MARGIN, ended + MARGIN)

    whole = len(rows) == len(evidence.rows)
    gaps = {
        f"The timeline stops after event {len(rows)}, as the next one fails the audit.": not whole,
        f"Only the first {len(attempts)} refused attempts are shown.": len(attempts)
        == store.MOST_SIDE_RECORDS,
        f"Only the last {len(changes)} socket changes are shown.": len(changes) == store.MOST_SIDE_RECORDS,
        f"Refused attempts, connects and disconnects are kept {SIDE_RECORDS_KEPT_FOR.days} days.": (
            now - entries[0].at > SIDE_RECORDS_KEPT_FOR
        ),
    }
    setup = state.setup
    first, second = await directory.players(db, setup.players)
    trustworthy = whole and (audited.finding is None or audited.finding.code != "missing_event")
    return Replay(
        id=match,
        mode=setup.mode,
        bot=setup.bot,
        letters=setup.letters,
        players=(first, second),
        turn_seconds=setup.turn_seconds,
        result=state.result,
        voided=state.voided,
        steps=timeline.steps(entries, [*attempts, *changes] if whole else [], seats, background.words),
        rating=await ratings.of_match(db, ratings.Outcome.of(match, state)) if trustworthy else None,
        audit=audited,
        warnings=[warning for warning, applies in gaps.items() if applies],
    )


def _sound_rows(rows: list[Row], finding: Finding | None) -> list[Row]:
    """Those that the rules can be trusted to rebuild. A signature is checked after its row's rules."""
    if finding is None or finding.seq is None or finding.code == "records_differ":
        return rows
    sound = rows[: finding.seq if finding.code == "bad_signature" else finding.seq - 1]
    if not sound:
        raise Problem(409, "match_damaged", f"The match's first event fails the audit. {finding.reason}")
    return sound
