"""Operators find, replay, audit, export and void matches."""

from datetime import UTC, datetime
from typing import Annotated
from uuid import UUID

from litestar import Response
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from qorgan_audit import search, voids, whole_log
from qorgan_audit.export import export_match
from qorgan_audit.keys import trusted_keys
from qorgan_audit.replay import replay
from qorgan_contracts.analytics import LARGEST_PAGE, SearchMatches
from qorgan_contracts.audit import Audit, Export, LogAudit
from qorgan_contracts.disputes import Found, Replay, VoidBody, Voiding, VoidWindowBody
from qorgan_contracts.scalars import Mode
from qorgan_gateway.call import Call
from qorgan_gateway.operators import operator_name, operator_only
from qorgan_gateway.routing import get, post

_EVENTS_A_PAGE = 1000
"""Moves through this gateway wait while a page is audited."""


@get("/admin/matches", operation_id="find_matches", guards=[operator_only])
async def find_matches(
    request: Call,
    match: Annotated[str | None, QueryParameter(max_length=500)] = None,
    player: Annotated[str | None, QueryParameter(max_length=200)] = None,
    word: Annotated[str | None, QueryParameter(max_length=64)] = None,
    mode: FromQuery[Mode | None] = None,
    since: FromQuery[datetime | None] = None,
    until: FromQuery[datetime | None] = None,
    cursor: Annotated[str | None, QueryParameter(max_length=80)] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=LARGEST_PAGE)] = 20,
) -> Found:
    """The `match` of an id or link, or those that meet every condition. A time with no zone is in UTC."""
    if match:
        return await search.by_link(request.service, match)
    account = await search.player_in(request.service.db, player) if player else None
    since, until = (time and time.replace(tzinfo=time.tzinfo or UTC) for time in (since, until))
    return await search.search(
        request.service, SearchMatches(account, word, mode, since, until, cursor, limit)
    )


@get("/admin/matches/{id:uuid}/replay", operation_id="replay_match", guards=[operator_only])
async def replay_match(request: Call, id: FromPath[UUID]) -> Replay:
    """One timeline of events, refused attempts and connections, with the rating effect and the audit."""
    return await replay(request.service, str(id))


@get("/admin/matches/{id:uuid}/audit", operation_id="audit_match", guards=[operator_only])
async def audit_match(request: Call, id: FromPath[UUID]) -> Audit:
    """Checks the chain, the signatures, the rules, the deadlines and the rating ledger."""
    return await whole_log.audit_match(request.service.db, trusted_keys(request.service.settings), str(id))


@get("/admin/audit", operation_id="audit_log", guards=[operator_only])
async def audit_log(request: Call, start: FromQuery[UUID | None] = None) -> LogAudit:
    """Audits one page of the whole log. Ask again with `next` as `start`, until that is null."""
    db, first = request.service.db, str(start or whole_log.FIRST_ID)
    last = await whole_log.page_end(db, first, _EVENTS_A_PAGE)
    return await whole_log.audit_page(db, trusted_keys(request.service.settings), first, last)


@get("/admin/matches/{id:uuid}/export", operation_id="export_match", guards=[operator_only])
async def export(request: Call, id: FromPath[UUID]) -> Response[Export]:
    """One sealed file, which `qorgan verify` checks with no server."""
    download = {"Content-Disposition": f'attachment; filename="match-{id}.json"'}
    return Response(await export_match(request.service, str(id)), headers=download)


@post("/admin/matches/{id:uuid}/void", operation_id="void_match", guards=[operator_only], status_code=200)
async def void_match(request: Call, id: FromPath[UUID], data: JSONBody[VoidBody]) -> Voiding:
    """Voids the match, or with `dry_run` only says whose ratings would move."""
    return await _void(request, await voids.preview_match(request.service, str(id), data), data)


@post("/admin/matches/void", operation_id="void_window", guards=[operator_only], status_code=200)
async def void_window(request: Call, data: JSONBody[VoidWindowBody]) -> Voiding:
    """Voids the matches of a time window, or with `dry_run` only previews that."""
    return await _void(request, await voids.preview_window(request.service, data), data)


async def _void(request: Call, preview: Voiding, body: VoidBody) -> Voiding:
    if body.dry_run or body.reason is None:
        return preview
    return await voids.carry_out(request.gateway.courier, preview, operator_name(request), body.reason)


API = [find_matches, replay_match, audit_match, audit_log, export, void_match, void_window]
