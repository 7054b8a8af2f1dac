"""Operators watch the services, retry set-aside items, pause the clocks and read their own record."""

from typing import Annotated

from litestar.params import JSONBody, QueryParameter

from qorgan_audit import operations
from qorgan_contracts.operations import (
    LARGEST_NUMBER,
    Actions,
    Clocks,
    ClocksBody,
    Health,
    Retried,
    RetryBody,
    SetAside,
    SetClocks,
    ShowClocks,
)
from qorgan_gateway.call import Call
from qorgan_gateway.operators import operator_name, operator_only
from qorgan_gateway.routing import get, post


@get("/admin/health", operation_id="get_health", guards=[operator_only])
async def get_health(request: Call) -> Health:
    """Each replica's health and each consumer's lag."""
    return await operations.health(request.service)


@get("/admin/set-aside", operation_id="list_set_aside", guards=[operator_only])
async def list_set_aside(request: Call) -> SetAside:
    """The first 100 feed items that a consumer could not apply."""
    return await operations.set_aside(request.service.db)


@post("/admin/set-aside/retry", operation_id="retry_set_aside", guards=[operator_only], status_code=200)
async def retry_set_aside(request: Call, data: JSONBody[RetryBody]) -> Retried:
    """Has a consumer try one item again, or all of its own."""
    return await operations.retry(request.service.db, data, operator_name(request))


@get("/admin/clocks", operation_id="get_clocks", guards=[operator_only])
async def get_clocks(request: Call) -> Clocks:
    """Whether the clocks are paused, and the latest outages."""
    return await request.ask(ShowClocks())


@post("/admin/clocks/pause", operation_id="pause_clocks", guards=[operator_only], status_code=200)
async def pause_clocks(request: Call, data: JSONBody[ClocksBody]) -> Clocks:
    """No turn runs out until the clocks are resumed."""
    return await request.ask(SetClocks(True, operator_name(request), data.reason))


@post("/admin/clocks/resume", operation_id="resume_clocks", guards=[operator_only], status_code=200)
async def resume_clocks(request: Call, data: JSONBody[ClocksBody]) -> Clocks:
    """Running turns get back the time that they had at the pause."""
    return await request.ask(SetClocks(False, operator_name(request), data.reason))


@get("/admin/actions", operation_id="list_actions", guards=[operator_only])
async def list_actions(
    request: Call,
    operator: Annotated[str | None, QueryParameter(max_length=200)] = None,
    target: Annotated[str | None, QueryParameter(max_length=200)] = None,
    before: Annotated[int | None, QueryParameter(ge=1, le=LARGEST_NUMBER)] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=200)] = 50,
) -> Actions:
    """What operators did, when and why, newest first."""
    return await operations.actions(request.service.db, operator, target, before, limit)


API = [get_health, list_set_aside, retry_set_aside, get_clocks, pause_clocks, resume_clocks, list_actions]
