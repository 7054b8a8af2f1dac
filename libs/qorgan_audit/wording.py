"""The sentences of a replay. Each should settle the question that a player would raise about its step."""

from datetime import datetime

from qorgan_audit.evidence import WordHistory
from qorgan_contracts.events import (
    ClockExtended,
    Entry,
    MatchFinished,
    MatchStarted,
    MatchVoided,
    PlayerResigned,
    TurnPassed,
    TurnTimedOut,
    WordPlayed,
)
from qorgan_contracts.lexicon import Standing
from qorgan_contracts.matches import RefusedAttempt
from qorgan_contracts.problems import REFUSALS
from qorgan_contracts.scalars import EndReason
from qorgan_rules.clock import GRACE

_ENDED_BY: dict[EndReason, str] = {
    "board_full": "a full board",
    "passes": "two passes in a row",
    "timeouts": "three timeouts in a row",
    "resigned": "resignation",
}


def of_event(entry: Entry) -> str:
    match event := entry.event:
        case MatchStarted():
            return "The match started."
        case WordPlayed():
            return f"Played «{event.word}»."
        case TurnPassed():
            return "Passed."
        case TurnTimedOut():
            return "The time ran out, with no move accepted."
        case PlayerResigned():
            return "Resigned."
        case ClockExtended():
            lost = (event.outage.ended - event.outage.began).total_seconds()
            left = (event.deadline - entry.at).total_seconds()
            return f"After an outage or pause of {lost:.1f} s, the clock was set to {left:.1f} s."
        case MatchFinished():
            outcome = "A draw" if event.winner is None else f"Seat {event.winner} won"
            return f"{outcome}, {event.score[0]}:{event.score[1]}, by {_ENDED_BY[event.reason]}."
        case MatchVoided():
            return f"Voided by {event.operator}: {event.reason}"


def of_refusal(attempt: RefusedAttempt, late_for: datetime | None, words: WordHistory) -> str:
    what = f"«{attempt.word}»" if attempt.word else f"a command to {attempt.command}"
    why = REFUSALS.get(attempt.code, (0, ""))[1]
    if late_for:
        late = (attempt.at - late_for).total_seconds()
        why = f"It came {late:.3f} s after the deadline; {GRACE.total_seconds()} s is allowed."
    elif attempt.word and attempt.code in ("unknown_word", "wrong_word_class"):
        latest = words.latest(attempt.word)
        if latest and latest.standing & Standing.PLAYABLE:
            why += f" It plays now, as of lexicon {latest.lexicon}."
        else:
            why += " It does not play now either."
    return f"Refused {what} ({attempt.code}). {why}"
