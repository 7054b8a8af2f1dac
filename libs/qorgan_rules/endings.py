"""What is told of a match that is over. The match service, audits and rebuilds all ask here."""

from datetime import datetime

from qorgan_contracts.matches import Course, Ending
from qorgan_rules.state import State


def course_of(state: State, started_at: datetime) -> Course:
    setup = state.setup
    return Course(started_at, state.turn, " ".join(state.words), state.score, setup.bot, setup.queued)


def ending_of(
    state: State, match: str, seq: int, started_at: datetime, at: datetime, last_hash: bytes
) -> Ending:
    return Ending(
        match=match,
        seq=seq,
        at=at,
        mode=state.setup.mode,
        players=state.setup.players,
        result=state.result,
        words=len(state.words),
        hash=last_hash.hex(),
        voided=state.voided,
        course=None if state.voided else course_of(state, started_at),
    )
