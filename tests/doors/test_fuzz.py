"""No input makes a 500, a crash or a hang, or an answer that the documents do not describe.

`make fuzz` runs this for longer, through FUZZ_EXAMPLES and FUZZ_SEED.
"""

import asyncio
import json
import os
from collections import Counter
from types import SimpleNamespace
from urllib.parse import quote

import httpx
import jsonschema
import pytest
import schemathesis
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks
from websockets.sync.client import connect

from tests.conftest import BOT_TOKEN
from tests.doors.hostile import NUMBERS, OTHERS, RAW_JSON, TEXTS, hostile_in_a_body, hostile_in_an_address
from tests.doors.scene import SPOIL_A_SCENE, Scene, bearer
from tests.support.dead_end import dead_end
from tests.support.otlp import otlp_receiver
from tests.support.servers import create_database
from tests.support.stack import Stack
from tests.support.table import new_id

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 4)), int(os.environ.get("FUZZ_SEED", 1))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
SECRET = "the-client-secret"


@pytest.fixture(scope="module")
def site(postgres_url, template, tmp_path_factory):
    """An installation of its own. Afterwards nothing has died or failed, and no secret has left it."""
    with (
        otlp_receiver() as (endpoint, traces),
        dead_end() as telegram,
        Stack(
            tmp_path_factory.mktemp("fuzz") / "data",
            database_url=asyncio.run(create_database(postgres_url, template)),
            telegram_bot_token=BOT_TOKEN,
            telegram_api_url=telegram,
            telegram_issuer=telegram,
            telegram_client_id="1",
            telegram_client_secret=SECRET,
            rate_limits="off",
            log_level="debug",
            OTEL_EXPORTER_OTLP_ENDPOINT=endpoint,
        ) as stack,
        httpx.Client(base_url=stack.url, timeout=20) as http,
    ):
        operator = json.loads(stack.cli("operator", "add", "desk", "--json").stdout)["token"]
        secrets = {BOT_TOKEN, SECRET, stack.variables["QORGAN_SIGNING_KEY"], stack.nats_url}

        async def set_up():
            async with httpx.AsyncClient(base_url=stack.url, timeout=20) as client:
                await client.put("/api/v1/admin/drain", json={"draining": False}, headers=bearer(operator))
                scene = await Scene.set_up(client, operator)
            secrets.update(filter(None, scene.tokens.values()))
            return scene

        yield SimpleNamespace(url=stack.url, http=http, new_scene=lambda: asyncio.run(set_up()))

    log = stack.log.read_text()
    assert [line for line in log.splitlines() if '"level": "error"' in line or "restarting" in line] == []
    assert traces
    told = log.encode() + b"".join(traces)
    assert [secret for secret in secrets if secret.encode() in told] == []


@pytest.fixture(scope="module")
def operations(site):
    schema = schemathesis.openapi.from_url(f"{site.url}/openapi.json", timeout=60)
    return [found.ok() for found in schema.get_all_operations()]


def role_for(operation):
    return "operator" if "/admin/" in operation.path else "owner"


def scenes_for(site, operations):
    scene = site.new_scene()
    for operation in operations:
        yield operation, scene
        if operation.definition.raw["operationId"] in SPOIL_A_SCENE:
            scene = site.new_scene()


@pytest.mark.parametrize("role", ["owner", "operator"], ids=["player", "operator"])
def test_schemathesis_finds_no_fault(site, operations, role):
    own = [one for one in operations if role_for(one) == role]
    answers = {one.label: try_generated_requests(one, scene, role) for one, scene in scenes_for(site, own)}
    never_served = [label for label, statuses in answers.items() if min(statuses) >= 400]
    print(
        f"{sum(map(len, answers.values()))} requests to {len(own)} operations. Only refused: {never_served}"
    )
    assert len(never_served) < len(own) / 2


def try_generated_requests(operation, scene, role):
    real = scene.path_values(operation.definition.raw["operationId"], operation.path)
    statuses = []

    @seed(SEED)
    @settings(max_examples=EXAMPLES, derandomize=False, phases=[Phase.generate])
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode), st.booleans())
    def answers_as_described(case, made_up_path):
        if real and not made_up_path:
            case.path_parameters = dict(real)
        if "wait" in (case.query or ()):
            case.query["wait"] = 0
        answer = case.call_and_validate(headers=bearer(scene.tokens[role]), checks=CHECKS, timeout=20)
        statuses.append(answer.status_code)

    answers_as_described()
    return statuses


def spoiled_requests(operation, scene):
    """A request that makes sense, with one part at a time replaced."""
    definition = operation.definition.raw
    name = definition["operationId"]
    path, query, body = scene.path_values(name, operation.path), scene.query(name), scene.body(name)

    def request(path=path, query=query, text=None):
        def escaped(value):
            return quote(str(value), safe="", errors="surrogatepass")

        address = operation.path.format(**{key: escaped(value) for key, value in path.items()})
        return f"{address}?{'&'.join(f'{key}={escaped(value)}' for key, value in query.items())}", (
            json.dumps(body) if text is None else text
        )

    for parameter in definition.get("parameters", ()):
        for value in hostile_in_an_address(parameter["schema"]):
            change = {parameter["name"]: value}
            yield request(path=path | change) if parameter["in"] == "path" else request(query=query | change)
    if "requestBody" in definition:
        yield from (request(text=text) for text in RAW_JSON)
        kind = json.dumps(definition["requestBody"]).split("schemas/")[1].partition('"')[0]
        for field, schema in operation.schema.raw_schema["components"]["schemas"][kind]["properties"].items():
            for value in hostile_in_a_body(schema):
                yield request(text=json.dumps(body | {field: value}))


def test_a_hostile_value_in_any_part_of_any_request_is_never_a_server_error(site, operations):
    faults, statuses = [], Counter()
    for operation, scene in scenes_for(site, operations):
        headers = bearer(scene.tokens[role_for(operation)])
        for address, body in spoiled_requests(operation, scene):
            answer = site.http.request(operation.method, address, content=body, headers=headers)
            statuses[answer.status_code] += 1
            is_problem = answer.headers.get("content-type") == "application/problem+json"
            if answer.is_server_error or (answer.is_error and not is_problem):
                faults.append((operation.method, address[:150], body[:150], answer.text[:80]))
    print(f"{statuses.total()} requests: {statuses}")
    assert faults == []
    assert statuses[401] < statuses[200]


leaves = st.sampled_from(TEXTS + NUMBERS + OTHERS) | st.integers() | st.text(max_size=20)
values = leaves | st.lists(leaves, max_size=4) | st.dictionaries(st.text(max_size=4), leaves, max_size=3)


def test_any_frame_is_answered_as_described_and_the_socket_goes_on(site):
    scene, document = site.new_scene(), site.http.get("/asyncapi.json").json()
    messages = document["channels"]["socket.server"]["messages"].values()
    described = jsonschema.Draft7Validator(document | {"anyOf": [one["payload"] for one in messages]})
    sound = st.fixed_dictionaries(
        {
            "type": st.sampled_from(list(document["channels"]["socket.client"]["messages"])),
            "id": st.uuids().map(str),
            "match": st.sampled_from([scene.match, scene.finished, new_id()]),
            "turn": st.integers(0, 1) | st.integers(),
            "cells": st.lists(st.integers(0, 24) | st.integers(), max_size=6),
            "after": st.integers(0, 3),
            "visible": st.booleans(),
            "token": st.just(scene.tokens["owner"]),
        }
    )
    fields = st.sampled_from(["type", "id", "match", "turn", "cells", "after", "visible", "token", "other"])
    frames = st.builds(
        lambda frame, changes: json.dumps(frame | changes), sound, st.dictionaries(fields, values, max_size=2)
    )

    with connect(f"ws{site.url.removeprefix('http')}/api/v1/ws") as socket:
        socket.send(json.dumps({"type": "hello", "token": scene.tokens["owner"]}))

        @seed(SEED)
        @settings(max_examples=EXAMPLES * 50, derandomize=False, phases=[Phase.generate])
        @given((frames | st.sampled_from(RAW_JSON) | st.binary(max_size=20)).filter(lambda f: len(f) <= 4096))
        def goes_on(frame):
            probe = {"type": "resign", "id": new_id(), "match": new_id()}
            socket.send(frame)
            socket.send(json.dumps(probe))
            answer = {}
            while answer.get("id") != probe["id"]:
                described.validate(answer := json.loads(socket.recv(timeout=20)))
                assert answer.get("code") not in ("internal_error", "unavailable", "match_damaged")

        goes_on()
    audit = site.http.get(
        f"/api/v1/admin/matches/{scene.match}/audit", headers=bearer(scene.tokens["operator"])
    )
    assert audit.json()["finding"] is None
