import asyncio

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from qorgan_client import Client
from qorgan_contracts.commands import Pass
from qorgan_contracts.events import Entry
from tests.conftest import BOT_TOKEN
from tests.support.dead_end import dead_end
from tests.support.otlp import otlp_receiver
from tests.support.play import by_seat, take_turn
from tests.support.servers import create_database
from tests.support.stack import Stack
from tests.support.table import new_id
from tests.support.telegram import launch_data
from tests.support.waiting import eventually


@pytest.fixture
def receiver():
    with otlp_receiver() as receiving:
        yield receiving


@pytest.fixture
def telegram():
    with dead_end() as address:
        yield address


def spans_in(bodies):
    """Each span by its id, with the name of its service."""
    return {
        span.span_id: (
            next(a.value.string_value for a in batch.resource.attributes if a.key == "service.name"),
            span,
        )
        for body in list(bodies)
        for batch in ExportTraceServiceRequest.FromString(body).resource_spans
        for scope in batch.scope_spans
        for span in scope.spans
    }


async def test_one_trace_follows_a_move_from_the_socket_to_the_rating(
    receiver, telegram, postgres_url, template, tmp_path, words
):
    endpoint, bodies = receiver
    with Stack(
        tmp_path / "data",
        "bot=0,analytics=0",
        database_url=await create_database(postgres_url, template),
        telegram_bot_token=BOT_TOKEN,
        telegram_api_url=telegram,
        log_level="debug",
        OTEL_EXPORTER_OTLP_ENDPOINT=endpoint,
        OTEL_BSP_SCHEDULE_DELAY=50,
    ) as stack:
        async with Client(stack.url) as first, Client(stack.url) as second:
            for client in (first, second):
                await client.sign_in_with_telegram(launch_data())
            match, _ = await asyncio.gather(first.rated_match(0.05), second.rated_match(0.05))
            seats = by_seat(match, first, second)
            match = await seats[1].pass_turn(await take_turn(match, seats[0], words))
            last_move = Pass(new_id(), match.id, match.turn)
            async with seats[0].socket() as socket:
                await socket.send(last_move)
                await socket.next(Entry)

        def path_to_the_rating():
            spans = spans_in(bodies)
            for service, span in spans.values():
                path = [(service, span)]
                while path[0][1].parent_span_id in spans:
                    path.insert(0, spans[path[0][1].parent_span_id])
                if service == "qorgan-rating" and last_move.id in str(path[0][1].attributes):
                    return [service for service, _ in path]
            return None

        assert await eventually(path_to_the_rating) == ["qorgan-gateway", "qorgan-match", "qorgan-rating"]

    told = b"".join(bodies) + stack.log.read_bytes()
    for secret in (first.token, second.token, BOT_TOKEN, stack.variables["QORGAN_SIGNING_KEY"]):
        assert secret.encode() not in told
