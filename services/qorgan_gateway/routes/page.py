"""The player's page, the operator's console, and the files that they load."""

from litestar import Response, route
from litestar.params import FromPath

from qorgan_contracts.problems import Problem
from qorgan_gateway.call import Call
from qorgan_gateway.web_files import web_files

_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
_OWN_POLICY = f"{_POLICY}; script-src 'self'; frame-ancestors 'none'"
_GAME_POLICY = (
    f"{_POLICY}; script-src 'self' https://telegram.org/js/telegram-web-app.js; "
    "frame-ancestors https://*.telegram.org"
)
_FOR_EVER = "public, max-age=31536000, immutable"
_GAME_PATHS = [
    "/",
    "/history",
    "/leaderboard",
    "/queue",
    "/rules",
    "/settings",
    "/invite/{name:str}",
    "/match/{name:str}",
    "/player/{name:str}",
]


@route(_GAME_PATHS, http_method=["GET", "HEAD"], include_in_schema=False)
async def game(request: Call) -> Response[bytes]:
    """The same page at every address, so that a link preview changes nothing."""
    return _send(request, "index.html", policy=_GAME_POLICY)


@route("/admin", http_method=["GET", "HEAD"], include_in_schema=False)
async def console(request: Call) -> Response[bytes]:
    return _send(request, "admin/index.html")


@route("/static/{version:str}/{path:path}", http_method=["GET", "HEAD"], include_in_schema=False)
async def static(request: Call, version: FromPath[str], path: FromPath[str]) -> Response[bytes]:
    """During an upgrade a page may ask another release's gateway. That answer must not be kept."""
    caching = _FOR_EVER if version == web_files().version else "no-store"
    return _send(request, path.removeprefix("/"), caching=caching)


def _send(
    request: Call, path: str, *, policy: str = _OWN_POLICY, caching: str = "no-cache"
) -> Response[bytes]:
    file = web_files().by_path.get(path)
    if file is None:
        raise Problem(404, "not_found", "There is no such file.")
    headers = {
        "Cache-Control": caching,
        "Content-Security-Policy": policy,
        "Referrer-Policy": "no-referrer",
        "Vary": "Accept-Encoding",
    }
    body = file.plain
    if "gzip" in request.headers.get("accept-encoding", "") and len(file.gzipped) < len(body):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    return Response(body, media_type=file.media_type, headers=headers)


ROOT = [game, console, static]
