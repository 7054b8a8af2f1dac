"""Every error leaves as a problem document."""

from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException

from qorgan_contracts.problems import Problem, ProblemDocument
from qorgan_runtime.service import as_problem

MEDIA_TYPE = "application/problem+json"
_CODES = {404: "not_found", 405: "method_not_allowed", 413: "too_large", 429: "rate_limited"}
_HUNG_UP = "client disconnected prematurely"
"""Litestar takes a body that is cut short for a fault of the server."""
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}
# Litestar gives an error none of the headers of its route.
_ALWAYS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[ProblemDocument]:
    if isinstance(error, HTTPException) and (error.status_code < 500 or error.detail == _HUNG_UP):
        status = error.status_code if error.status_code < 500 else 400
        problem = Problem(status, _CODES.get(status, "invalid_request"), _detail(error))
        headers = _ALWAYS | (error.headers or {})
    else:
        problem = as_problem(error, request.scope.get("path_template", "http"))
        headers = headers_for(problem.status)
    return Response(problem.document(), status_code=problem.status, media_type=MEDIA_TYPE, headers=headers)


def headers_for(status: int) -> dict[str, str]:
    return _ALWAYS | _HEADERS.get(status, {})


def _detail(error: HTTPException) -> str:
    if isinstance(error.extra, list):
        return "; ".join(f"{fault.get('key', 'body')}: {fault['message']}" for fault in error.extra)
    return error.detail
