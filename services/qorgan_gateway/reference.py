"""The API reference: one page with no scripts, written from the OpenAPI and AsyncAPI documents."""

import json
import re
from collections.abc import Iterable
from html import escape
from itertools import groupby

from qorgan_gateway.documents import Document

_BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "minLength": "length at least {}",
    "maxLength": "length at most {}",
    "minItems": "at least {} items",
    "maxItems": "at most {} items",
    "pattern": "matches <code>{}</code>",
}
_DIRECTIONS = {"socket.client": "A client sends", "socket.server": "The server sends"}


def page(openapi: Document, asyncapi: Document, stylesheet: str) -> str:
    operations = [
        (operation["tags"][0], method, path, operation)
        for path, methods in openapi["paths"].items()
        for method, operation in methods.items()
    ]
    operations.sort(key=lambda found: (found[0].startswith("Admin"), found[0], found[2]))
    sections = {
        tag: "".join(_operation(*found[1:]) for found in group)
        for tag, group in groupby(operations, lambda found: found[0])
    }
    sections["WebSocket"] = _socket(asyncapi)
    schemas = asyncapi["components"]["schemas"] | openapi["components"]["schemas"]
    sections["Types"] = _types(schemas, "".join(sections.values()))
    links = "".join(f'<a href="#{_anchor(title)}">{title}</a>' for title in sections)
    body = "".join(f'<h2 id="{_anchor(title)}">{title}</h2>{html}' for title, html in sections.items())
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Qorgan API</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="stylesheet" href="{stylesheet}"><nav>{links}</nav>'
        f"<main><h1>Qorgan API</h1><p>{_prose(openapi['info'])}</p>"
        '<p>For programs: <a href="/openapi.json">openapi.json</a> and '
        f'<a href="/asyncapi.json">asyncapi.json</a>.</p>{body}</main></html>'
    )


def _operation(method: str, path: str, operation: Document) -> str:
    rows = [
        _field(parameter["name"], parameter["schema"], required=parameter["required"], place=parameter["in"])
        for parameter in operation.get("parameters", ())
    ]
    if body := operation.get("requestBody"):
        rows.append(("Body", _content(body), ""))
    rows += [
        (f"Answer {status}", _content(answer), _prose(answer) if status == "202" else "")
        for status, answer in operation["responses"].items()
        if status != "default"
    ]
    rows.append(("Error", _content(operation["responses"]["default"]), ""))
    name = operation["operationId"]
    return (
        f'<article id="{name}"><h3><a href="#{name}"><b class="{method}">{method.upper()}</b> '
        f"<code>{escape(path)}</code></a><small>{_audience(path, operation)}</small></h3>"
        f"<p>{_prose(operation)}</p>{_table(rows)}</article>"
    )


def _audience(path: str, operation: Document) -> str:
    if "/admin/" in path:
        return "operators"
    return "anyone" if {} in operation.get("security", [{}]) else "players"


def _content(holder: Document) -> str:
    forms = holder.get("content", {})
    kinds = (
        _kind(form["schema"]) if media.endswith("+json") or media.endswith("/json") else media
        for media, form in forms.items()
    )
    return " or ".join(kinds) or "nothing"


def _socket(asyncapi: Document) -> str:
    schemas, channels = asyncapi["components"]["schemas"], asyncapi["channels"]
    parts = [
        f"<p>Connect to <code>{channels['socket.client']['address']}</code> and send <code>hello</code> "
        "first. Each text frame is one JSON object, with a <code>type</code>.</p>"
    ]
    for name, title in _DIRECTIONS.items():
        rows = [
            (f"<code>{tag}</code>", _kind(message["payload"]), _prose(schemas[_name(message["payload"])]))
            for tag, message in channels[name]["messages"].items()
        ]
        parts.append(f"<article><h3>{title}</h3>{_table(rows)}</article>")
    return "".join(parts)


def _types(schemas: Document, html: str) -> str:
    """Those that the page links to, and those that they link to. The rest belong to the private bus."""
    written: dict[str, str] = {}
    while wanted := set(re.findall(r'href="#type-([^"]+)"', html)) - written.keys():
        written |= {name: _type(name, schemas[name]) for name in wanted}
        html = "".join(written[name] for name in wanted)
    return "".join(written[name] for name in sorted(written))


def _type(name: str, schema: Document) -> str:
    rows = [
        _field(field, kind, required=field in schema.get("required", ()))
        for field, kind in schema.get("properties", {}).items()
    ]
    return f'<article id="type-{name}"><h3>{name}</h3><p>{_prose(schema)}</p>{_table(rows)}</article>'


def _field(name: str, schema: Document, *, required: bool, place: str = "") -> tuple[str, str, str]:
    notes = [f"in the {place}"] if place else []
    if schema.get("default") is not None:
        notes.append(f"default {_literal(schema['default'])}")
    elif not required:
        notes.append("optional")
    forms = [schema, *schema.get("anyOf", ())]
    notes += [text.format(escape(str(f[key]))) for f in forms for key, text in _BOUNDS.items() if key in f]
    about = " ".join(_prose(form) for form in forms)
    return f"<code>{escape(name)}</code>", _kind(schema), f"{about} <small>{', '.join(notes)}</small>"


def _kind(schema: Document) -> str:
    if "$ref" in schema:
        return f'<a href="#type-{_name(schema)}">{_name(schema)}</a>'
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(_kind, choices))
    if "enum" in schema:
        return " | ".join(map(_literal, schema["enum"]))
    if items := schema.get("prefixItems") or schema.get("items"):
        return f"[{', '.join(map(_kind, items))}]" if isinstance(items, list) else f"[{_kind(items)}, …]"
    if values := schema.get("additionalProperties"):
        return f"{{key: {_kind(values)}}}"
    return escape(str(schema.get("format") or schema.get("type", "any")))


def _name(reference: Document) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def _literal(value: object) -> str:
    return f"<code>{escape(json.dumps(value, ensure_ascii=False))}</code>"


def _prose(holder: Document) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(holder.get("description", "")))


def _table(rows: Iterable[tuple[str, str, str]]) -> str:
    cells = "".join(f"<tr><th>{name}</th><td>{kind}</td><td>{about}</td></tr>" for name, kind, about in rows)
    return f"<table>{cells}</table>"


def _anchor(title: str) -> str:
    return title.replace(" ", "-")
