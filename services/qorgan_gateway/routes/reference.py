"""The API's reference and its two documents. They need no other host."""

import threading
from functools import cache

import msgspec
from litestar import Response

from qorgan_gateway import documents, reference
from qorgan_gateway.app import create_app
from qorgan_gateway.call import admitted
from qorgan_gateway.routing import get
from qorgan_gateway.web_files import web_files

_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
}
_writing = threading.Lock()


@get("/docs", guards=[admitted], include_in_schema=False, sync_to_thread=True)
def docs() -> Response[bytes]:
    return _send("page", "text/html")


@get("/openapi.json", guards=[admitted], include_in_schema=False, sync_to_thread=True)
def openapi() -> Response[bytes]:
    return _send("openapi", "application/json")


@get("/asyncapi.json", guards=[admitted], include_in_schema=False, sync_to_thread=True)
def asyncapi() -> Response[bytes]:
    return _send("asyncapi", "application/json")


def _send(name: str, media_type: str) -> Response[bytes]:
    with _writing:
        return Response(_written()[name], media_type=media_type, headers=_HEADERS)


@cache
def _written() -> dict[str, bytes]:
    """Written at the first request, in a thread, so that neither start-up nor moves wait for it."""
    http, socket = documents.openapi(create_app(None)), documents.asyncapi()
    page = reference.page(http, socket, f"/static/{web_files().version}/reference.css")
    return {
        "page": page.encode(),
        "openapi": msgspec.json.encode(http),
        "asyncapi": msgspec.json.encode(socket),
    }


ROOT = [docs, openapi, asyncapi]
