"""Finds matches: open ones in the match service's list, and the rest through analytics."""

import re

from msgspec.structs import replace

from qorgan_contracts.analytics import MatchPage, SearchMatches
from qorgan_contracts.disputes import Found, FoundMatch
from qorgan_contracts.events import MatchFinished, MatchVoided
from qorgan_contracts.matchmaking import GetInvite
from qorgan_contracts.problems import Problem
from qorgan_rules.alphabet import fold
from qorgan_rules.state import rebuild
from qorgan_runtime import directory, move_log
from qorgan_runtime.database import Database, statements
from qorgan_runtime.service import Service

SQL = statements("qorgan_audit", "search")

_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_INVITE = re.compile(r"/invite/([\w-]{1,64})", re.ASCII)
_CANDIDATES = 5


def match_in(text: str) -> str:
    """The id in a link, or in whatever else a player pasted."""
    found = _ID.search(text.lower())
    if found is None:
        raise Problem(400, "invalid_request", "Give a match's id, or a link that ends in /match/ID.")
    return found[0]


async def player_in(db: Database, text: str) -> str:
    """The one account that an id, a link, a Telegram user id or a part of a name points to."""
    accounts = await directory.find(db, text, _CANDIDATES)
    accounts = [account for account in accounts if account.name.casefold() == text.casefold()] or accounts
    if not accounts:
        raise Problem(404, "not_found", "There is no such player.")
    if len(accounts) > 1:
        listed = ", ".join(f"{account.name} ({account.id})" for account in accounts)
        raise Problem(409, "ambiguous_player", f"Several players fit, so give an id: {listed}.")
    return accounts[0].id


async def by_link(service: Service, link: str) -> Found:
    """By a match's id or link, or by the link of the invitation that began it."""
    db, invited = service.db, _INVITE.search(link)
    match = (await service.bus.ask(GetInvite(invited[1]))).match if invited else match_in(link)
    if match is None:
        raise Problem(404, "not_found", "No match has come of that invitation.")
    entries = await move_log.entries(db, match)
    try:
        state = rebuild(entries)
    except ValueError:
        raise Problem(409, "match_damaged", "The log of this match is damaged. Audit it.") from None
    first, second = await directory.players(db, state.setup.players)
    ended = next(
        (entry.at for entry in entries if isinstance(entry.event, MatchFinished | MatchVoided)), None
    )
    facts = (entries[0].at, ended, state.score, state.result, state.voided)
    return Found([FoundMatch(match, state.setup.mode, (first, second), *facts)], None)


async def search(service: Service, wanted: SearchMatches) -> Found:
    wanted = replace(wanted, word=fold(wanted.word) if wanted.word else None)
    still_open = [] if wanted.cursor else await _open_matches(service.db, wanted)
    warning = None
    if len(still_open) > wanted.limit:
        warning = f"Only the newest {wanted.limit} open matches are listed."
    try:
        page = await service.bus.ask(wanted)
    except Problem as problem:
        if problem.code != "unavailable":
            raise
        page, warning = MatchPage([], None), "Analytics did not answer, so only open matches are listed."
    over = {
        m.id: FoundMatch(m.id, m.mode, m.players, m.started_at, m.ended_at, m.score, m.result, m.voided)
        for m in page.matches
    }
    still_open = [match for match in still_open[: wanted.limit] if match.id not in over]
    return Found([*still_open, *over.values()], page.next, warning)


async def _open_matches(db: Database, wanted: SearchMatches) -> list[FoundMatch]:
    seats = None
    if wanted.player:
        account = await directory.account(db, wanted.player)
        seats = [wanted.player, *(account.aliases if account else ())]
    conditions = (seats, wanted.mode, wanted.since, wanted.until, wanted.word)
    rows = await db.fetch(SQL["open_matches"], *conditions, wanted.limit + 1)
    players = await directory.players(db, [row[seat] for row in rows for seat in ("seat_0", "seat_1")])
    return [
        FoundMatch(row["match_id"], row["mode"], (first, second), row["started_at"])
        for row, first, second in zip(rows, players[::2], players[1::2], strict=True)
    ]
