"""The decorators that declare routes."""

from functools import partial
from typing import Any

from litestar.connection import ASGIConnection
from litestar.handlers import HTTPRouteHandler


class _Route(HTTPRouteHandler):
    async def authorize_connection(self, connection: ASGIConnection[Any, Any, Any, Any]) -> None:
        """Litestar would give each guard a copy of the handler: dear, and ours never read it."""
        for guard in self.resolve_guards():
            await guard(connection, self)  # type: ignore[misc]


get = partial(_Route, http_method="GET")
post = partial(_Route, http_method="POST")
put = partial(_Route, http_method="PUT")
patch = partial(_Route, http_method="PATCH")
delete = partial(_Route, http_method="DELETE")
