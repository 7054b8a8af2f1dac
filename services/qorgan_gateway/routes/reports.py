"""Players report a match, and operators work through the queue."""

from typing import Annotated
from uuid import UUID

from litestar.params import FromPath, FromQuery, JSONBody, PathParameter, QueryParameter

from qorgan_contracts.operations import LARGEST_NUMBER
from qorgan_contracts.reports import (
    FileReport,
    ListReports,
    Receipt,
    Report,
    ReportBody,
    Reports,
    ReportStatus,
    ResolveBody,
    ResolveReport,
)
from qorgan_gateway.call import Call, limited, signed_in
from qorgan_gateway.limits import Rate
from qorgan_gateway.operators import operator_name, operator_only
from qorgan_gateway.routing import get, post

REPORTS = Rate("reports", 20, 1)


@post(
    "/matches/{id:uuid}/reports",
    operation_id="report_match",
    guards=[signed_in, limited(REPORTS)],
    status_code=200,
)
async def report_match(request: Call, id: FromPath[UUID], data: JSONBody[ReportBody]) -> Receipt:
    """Asks an operator to look at one of the caller's matches."""
    return await request.ask(FileReport(str(id), request.user.id, request.user.aliases, data))


@get("/admin/reports", operation_id="list_reports", guards=[operator_only])
async def list_reports(
    request: Call,
    status: FromQuery[ReportStatus | None] = None,
    match: FromQuery[UUID | None] = None,
    after: Annotated[int, QueryParameter(ge=0, le=LARGEST_NUMBER)] = 0,
    limit: Annotated[int, QueryParameter(ge=1, le=100)] = 50,
) -> Reports:
    """Players' reports, oldest first. With `status=open` it is the queue."""
    return await request.ask(ListReports(status, str(match) if match else None, after, limit))


@post(
    "/admin/reports/{id:int}/resolve", operation_id="resolve_report", guards=[operator_only], status_code=200
)
async def resolve_report(
    request: Call, id: Annotated[int, PathParameter(ge=1, le=LARGEST_NUMBER)], data: JSONBody[ResolveBody]
) -> Report:
    """Takes a report off the queue. Upholding it does not void the match."""
    return await request.ask(ResolveReport(id, operator_name(request), data))


API = [report_match, list_reports, resolve_report]
