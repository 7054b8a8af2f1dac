"""Why a match or an invitation cannot be had."""

from qorgan_contracts.problems import Problem

_REFUSALS: dict[str, tuple[int, str]] = {
    "not_found": (404, "There is no such invitation."),
    "draining": (503, "No new matches are starting, because of maintenance. Try again in a few minutes."),
    "no_fair_board": (503, "The lexicon has too few words for a fair board. An operator must add more."),
    "too_many_matches": (409, "You or your opponent has too many open matches. One must end first."),
    "too_many_invites": (409, "You have too many open invitations. Cancel one first."),
    "own_invite": (409, "You cannot play against yourself. Send the invitation to a friend."),
    "not_invited": (403, "This invitation is for someone else."),
    "not_your_invite": (403, "Only its creator can cancel an invitation."),
    "blocked": (403, "An invitation cannot pass between you and this player."),
    "invite_taken": (409, "This invitation has already been accepted."),
    "invite_declined": (410, "This invitation was declined."),
    "invite_cancelled": (410, "This invitation was cancelled."),
    "invite_withdrawn": (410, "The offer was withdrawn: that player has started another match or has gone."),
    "invite_expired": (410, "This invitation has expired. Ask for a new one."),
    "match_not_over": (409, "A rematch can be asked for once the match has ended."),
}


def refused(code: str) -> Problem:
    status, detail = _REFUSALS[code]
    return Problem(status, code, detail)
