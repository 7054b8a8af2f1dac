"""The files under `web/`, read once and held ready to send."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

from msgspec import Struct

_FOLDER = Path(__file__).with_name("web")
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
_PRELOAD = re.compile(rb"<!-- preload (\S+) -->")


class File(Struct, frozen=True):
    media_type: str
    plain: bytes
    gzipped: bytes


class WebFiles(Struct, frozen=True):
    version: str
    """Covers every file, so an address that holds it can be cached for ever."""
    by_path: dict[str, File]


@cache
def web_files() -> WebFiles:
    contents = {
        path.relative_to(_FOLDER).as_posix(): path.read_bytes()
        for path in sorted(_FOLDER.rglob("*"))
        if path.suffix in _MEDIA_TYPES
    }
    version = hashlib.sha256(b"".join(path.encode() + body for path, body in contents.items())).hexdigest()[
        :12
    ]
    files = {}
    for path, body in contents.items():
        if path.endswith((".html", ".css")):
            body = _with_preloads(body, list(contents)).replace(b'"/static/', f'"/static/{version}/'.encode())
        files[path] = File(_MEDIA_TYPES[Path(path).suffix], body, gzip.compress(body, mtime=0))
    return WebFiles(version, files)


def _with_preloads(page: bytes, paths: list[str]) -> bytes:
    """`<!-- preload FOLDER -->` fetches that folder's modules at once, not one level of imports at a time."""

    def links(comment: re.Match[bytes]) -> bytes:
        folder = Path(comment[1].decode())
        modules = (path for path in paths if path.endswith(".js") and Path(path).parent == folder)
        return "".join(f'<link rel="modulepreload" href="/static/{path}">' for path in modules).encode()

    return _PRELOAD.sub(links, page)
