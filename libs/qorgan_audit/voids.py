"""Voids one match or those of a time window, after a preview of whose ratings will move."""

import asyncio
from collections.abc import Callable
from uuid import uuid4

from qorgan_contracts.commands import Void
from qorgan_contracts.disputes import NotVoided, VoidBody, Voiding, VoidWindowBody
from qorgan_contracts.events import MatchVoided
from qorgan_contracts.problems import Problem, refusal
from qorgan_contracts.rating import MOST_VOIDS_A_PREVIEW, PreviewVoid
from qorgan_runtime import move_log
from qorgan_runtime.courier import Courier
from qorgan_runtime.database import statements
from qorgan_runtime.service import Service

SQL = statements("qorgan_audit", "voids")

_AT_ONCE = 200
_PATIENCE_SECONDS = 60


async def preview_match(service: Service, match: str, body: VoidBody) -> Voiding:
    _check_reason(body)
    if any(isinstance(entry.event, MatchVoided) for entry in await move_log.entries(service.db, match)):
        raise refusal("already_voided")
    return await _preview(service, [match])


async def preview_window(service: Service, window: VoidWindowBody) -> Voiding:
    """Matches that are voided already are left out, so an interrupted run can simply be repeated."""
    _check_reason(window)
    if window.since >= window.until:
        raise Problem(400, "invalid_request", "The window must begin before it ends.")
    if window.since > service.clock.now():
        raise Problem(400, "invalid_request", "The window lies in the future. Check its time zone.")
    conditions = (window.since, window.until, window.mode, MOST_VOIDS_A_PREVIEW + 1)
    rows = await service.db.fetch(SQL["in_window"], *conditions, timeout=_PATIENCE_SECONDS)
    if len(rows) > MOST_VOIDS_A_PREVIEW:
        detail = f"That window has more than {MOST_VOIDS_A_PREVIEW:,} matches. Void it in parts."
        raise Problem(400, "too_many_matches", detail)
    return await _preview(service, [row[0] for row in rows])


async def carry_out(
    courier: Courier,
    preview: Voiding,
    operator: str,
    reason: str,
    on_progress: Callable[[int], None] = lambda _: None,
) -> Voiding:
    """Voids exactly the previewed matches. Raises the first refusal if none could be voided."""

    async def void(match: str) -> Problem | None:
        try:
            await courier.send(Void(str(uuid4()), match, operator, reason))
        except Problem as problem:
            return problem
        return None

    outcomes: dict[str, Problem | None] = dict.fromkeys(preview.matches, refusal("unavailable"))
    for first in range(0, len(preview.matches), _AT_ONCE):
        some = preview.matches[first : first + _AT_ONCE]
        problems = await asyncio.gather(*map(void, some))
        outcomes.update(zip(some, problems, strict=True))
        on_progress(first + len(some))
        if all(problem and problem.code == "unavailable" for problem in problems):
            break
    refused = {match: problem for match, problem in outcomes.items() if problem}
    if refused and len(refused) == len(outcomes):
        raise next(iter(refused.values()))
    failed = [NotVoided(match, problem.code, problem.detail) for match, problem in refused.items()]
    return Voiding(False, [match for match in outcomes if match not in refused], preview.ratings, failed)


def _check_reason(body: VoidBody) -> None:
    if body.reason is None and not body.dry_run:
        raise Problem(400, "invalid_request", "A void needs a reason. Only a dry run does not.")


async def _preview(service: Service, matches: list[str]) -> Voiding:
    try:
        effect = await service.bus.ask(PreviewVoid(matches), _PATIENCE_SECONDS)
    except Problem as problem:
        if problem.code != "unavailable":
            raise
        effect = None
    return Voiding(True, matches, effect)
