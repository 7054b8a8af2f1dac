"""Assembles the HTTP application."""

import pkgutil
from importlib import import_module

from litestar import Litestar, Router
from litestar.datastructures import ResponseHeader, State
from litestar.openapi import OpenAPIConfig
from litestar.types import ControllerRouterHandler

from qorgan_gateway import limits, routes
from qorgan_gateway.call import Call, admitted
from qorgan_gateway.errors import problem_response
from qorgan_gateway.gateway import Gateway
from qorgan_gateway.observe import Observe

API_PREFIX = "/api/v1"


def create_app(gateway: Gateway | None) -> Litestar:
    """Each module in `routes` lists its handlers: `API` go under the prefix, and `ROOT` outside it.

    With no gateway, the application only describes itself. One that serves has none of Litestar's viewers,
    which load scripts from other hosts.
    """
    api: list[ControllerRouterHandler] = []
    root: list[ControllerRouterHandler] = []
    for found in pkgutil.iter_modules(routes.__path__, f"{routes.__name__}."):
        module = import_module(found.name)
        api += getattr(module, "API", ())
        root += getattr(module, "ROOT", ())
    no_store = ResponseHeader(name="Cache-Control", value="no-store")
    return Litestar(
        [
            Router(
                API_PREFIX,
                route_handlers=api,
                guards=[admitted],
                response_headers=[no_store],
            ),
            *root,
        ],
        request_class=Call,
        request_max_body_size=limits.LARGEST_BODY,
        response_headers=[ResponseHeader(name="X-Content-Type-Options", value="nosniff")],
        exception_handlers={Exception: problem_response, 404: problem_response, 405: problem_response},
        middleware=[Observe()],
        state=State({"gateway": gateway}),
        openapi_config=None if gateway else OpenAPIConfig("Qorgan", "1", use_handler_docstrings=True),
        logging_config=None,
    )
