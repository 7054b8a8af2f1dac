"""The OpenAPI and AsyncAPI documents, generated from the routes and the contracts' structs."""

import inspect
import pkgutil
from importlib import import_module
from typing import Any, get_args, get_type_hints

import msgspec
from litestar import Litestar
from litestar.handlers import HTTPRouteHandler

import qorgan_contracts
from qorgan_contracts.channels import Feed, Request, Topic
from qorgan_contracts.events import Entry
from qorgan_contracts.frames import ClientFrame, ServerFrame
from qorgan_contracts.matches import ALL_ENTRIES
from qorgan_contracts.problems import ProblemDocument
from qorgan_gateway.errors import MEDIA_TYPE
from qorgan_gateway.sockets.upgrade import PATH
from qorgan_runtime.bus import answer_type, subject_of

Document = dict[str, Any]
_SCHEMAS = "#/components/schemas/{name}"
_PUBLIC_GUARDS = {"admitted", "guard"}
_TOKEN_GUARDS = {"signed_in", "recognised", "operator_only"}
_INTRODUCTION = (
    "Players and operators send `Authorization: Bearer TOKEN`. `POST /api/v1/auth/guest` gives a player's "
    "token, and `qorgan operator add NAME` an operator's. Every error is an RFC 9457 problem document with a "
    "stable `code`. After `unavailable` (503) the outcome is unknown: send the command again under the same "
    "`id`. After `rate_limited` (429), wait for the seconds in `Retry-After`."
)


def openapi(app: Litestar) -> Document:
    document: Document = msgspec.to_builtins(app.openapi_schema.to_schema())
    handlers = {
        handler.operation_id: handler
        for route in app.routes
        for handler in getattr(route, "route_handlers", ())
        if handler.operation_id
    }
    # Litestar's own schemas misstate tuples and leave out tags. msgspec's are those that it enforces.
    structs = [kind for handler in handlers.values() for kind in _structs_of(handler)]
    [problem, *_], schemas = msgspec.json.schema_components(
        [ProblemDocument, *structs], ref_template=_SCHEMAS
    )
    document["info"]["description"] = _INTRODUCTION
    document["components"] = {
        "schemas": schemas,
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    for operations in document["paths"].values():
        for operation in operations.values():
            _complete(operation, handlers[operation["operationId"]], problem)
    return document


def _structs_of(handler: HTTPRouteHandler) -> list[type]:
    def within(annotation: object) -> list[type]:
        if inspect.isclass(annotation) and issubclass(annotation, msgspec.Struct):
            return [annotation]
        return [kind for argument in get_args(annotation) for kind in within(argument)]

    return [kind for hint in get_type_hints(handler.fn).values() for kind in within(hint)]


def _complete(operation: Document, handler: HTTPRouteHandler, problem: Document) -> None:
    operation["summary"] = operation["operationId"].replace("_", " ").capitalize()
    operation["tags"] = [handler.fn.__module__.rpartition(".")[2].replace("_", " ").capitalize()]
    operation["responses"].pop("400", None)
    for response in operation["responses"].values():
        response.pop("headers", None)
        if "text/csv" in response.get("content", ()):
            # Litestar describes one media type a route, and an export has two.
            response["content"]["application/x-ndjson"] = {}
    operation["responses"]["default"] = {
        "description": "A problem document with a stable `code`.",
        "content": {MEDIA_TYPE: {"schema": problem}},
    }
    guards = {_name_of(guard) for guard in handler.resolve_guards()} - _PUBLIC_GUARDS
    if guards:
        operation["security"] = [{"token": []}] if guards & _TOKEN_GUARDS else [{"token": []}, {}]


def _name_of(guard: object) -> str:
    return str(getattr(getattr(guard, "func", guard), "__name__", ""))


def asyncapi() -> Document:
    channels = _channels()
    types = [kind for _, _, _, messages in channels for kind in messages.values()]
    references, schemas = msgspec.json.schema_components(types, ref_template=_SCHEMAS)
    payloads = iter(references)
    document: Document = {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Qorgan",
            "version": "1",
            "description": "The public WebSocket, and the private bus.",
        },
        "defaultContentType": "application/json",
        "channels": {},
        "operations": {},
        "components": {"schemas": {name: _for_asyncapi(schema) for name, schema in schemas.items()}},
    }
    for name, address, summary, messages in channels:
        document["channels"][name] = {
            "address": address,
            "description": summary,
            "messages": {message: {"payload": _for_asyncapi(next(payloads))} for message in messages},
        }
        document["operations"][name] = {
            "action": "receive" if name == "socket.client" or "request" in messages else "send",
            "channel": {"$ref": f"#/channels/{name}"},
        }
    return document


def _for_asyncapi(schema: Any) -> Any:
    """AsyncAPI's schemas are JSON Schema draft 7, with a discriminator that is only a name."""
    if isinstance(schema, list):
        return [_for_asyncapi(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: _for_asyncapi(value) for key, value in schema.items() if key != "discriminator"}
    if "prefixItems" in schema:
        schema["items"] = schema.pop("prefixItems")
    return schema


def _channels() -> list[tuple[str, str, str, dict[str, Any]]]:
    """Each as its name, address, summary and messages."""

    def by_tag(union: Any) -> dict[str, Any]:
        return {kind.__struct_config__.tag: kind for kind in get_args(union)}

    found: dict[str, tuple[str, str, dict[str, Any]]] = {
        "socket.client": (PATH.decode(), "What a client sends on the WebSocket.", by_tag(ClientFrame)),
        "socket.server": (PATH.decode(), "What a gateway sends on the WebSocket.", by_tag(ServerFrame)),
        "match.entries": (ALL_ENTRIES, "Committed log entries, one a line.", {"entry": Entry}),
    }
    for module in pkgutil.iter_modules(qorgan_contracts.__path__, "qorgan_contracts."):
        for value in vars(import_module(module.name)).values():
            if isinstance(value, Topic):
                found[value.subject] = (value.subject, value.summary, {"message": value.type})
            elif isinstance(value, Feed):
                summary = (
                    f"{value.summary} Items are read from the table {value.table}; the subject wakes readers."
                )
                found[value.subject] = (value.subject, summary, {"item": value.type})
            elif inspect.isclass(value) and issubclass(value, Request) and value is not Request:
                summary = inspect.cleandoc(value.__doc__ or "A request and its answer.")
                messages = {"request": value, "answer": answer_type(value)}
                found[subject_of(value)] = (subject_of(value), summary, messages)
    return [(name, *channel) for name, channel in sorted(found.items())]
