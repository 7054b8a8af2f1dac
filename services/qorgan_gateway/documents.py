"""The OpenAPI and AsyncAPI documents, generated from the routes and the contracts' structs."""

import inspect
import pkgutil
from importlib import import_module
from typing import Any, get_args

import msgspec
from litestar import Litestar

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


def openapi(app: Litestar) -> Document:
    document: Document = msgspec.to_builtins(app.openapi_schema.to_schema())
    [problem], schemas = msgspec.json.schema_components([ProblemDocument], ref_template=_SCHEMAS)
    document["components"]["schemas"] |= schemas
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    guarded = {
        handler.operation_id
        for route in app.routes
        for handler in getattr(route, "route_handlers", ())
        if {_name_of(guard) for guard in handler.resolve_guards()} - _PUBLIC_GUARDS
    }
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("400", None)
            operation["responses"]["default"] = {
                "description": "A problem document with a stable `code`.",
                "content": {MEDIA_TYPE: {"schema": problem}},
            }
            if operation["operationId"] in guarded:
                operation["security"] = [{"token": []}]
    return document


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
