"""Errors, as they cross the bus and reach a client."""

from msgspec import Struct


class ProblemDocument(Struct, frozen=True):
    """An RFC 9457 problem document. Programs branch on `code`, which is stable."""

    status: int
    code: str
    title: str
    detail: str


class Problem(Exception):
    """Raised anywhere behind a request, it becomes that request's answer."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail

    def document(self) -> ProblemDocument:
        return ProblemDocument(self.status, self.code, self.code.replace("_", " ").capitalize(), self.detail)


REFUSALS: dict[str, tuple[int, str]] = {
    "not_found": (404, "There is no such match."),
    "not_a_player": (403, "You have no seat in this match."),
    "match_over": (409, "The match has ended."),
    "stale_turn": (409, "That is not the current turn."),
    "not_your_turn": (409, "It is the opponent's turn."),
    "too_late": (409, "The time for this turn has run out."),
    "bad_cell": (422, "Cells are numbered 0 to 24."),
    "repeated_cell": (422, "A cell is used once in a word."),
    "too_short": (422, "A word has at least 3 letters."),
    "protected_cell": (422, "The opponent's protected cells cannot be used."),
    "word_used": (422, "That word has been played in this match."),
    "unknown_word": (422, "That word is not in the lexicon."),
    "wrong_word_class": (
        422,
        "That word is known, but verbs, pronouns, function words and names do not play.",
    ),
    "already_voided": (409, "The match has been voided."),
    "match_damaged": (409, "The log of this match cannot be read. An operator must audit it."),
    "rate_limited": (429, "Too many requests. Wait a moment and try again."),
    "unavailable": (
        503,
        "No answer came, so the outcome is unknown. Send it again, under the same id if any.",
    ),
}


def refusal(code: str) -> Problem:
    status, detail = REFUSALS[code]
    return Problem(status, code, detail)
