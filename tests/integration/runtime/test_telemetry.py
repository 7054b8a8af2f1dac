from qorgan_contracts.channels import Request
from qorgan_runtime import telemetry


class WhichTrace(Request[str], tag="test.which_trace", frozen=True):
    pass


async def test_a_request_keeps_its_trace_id_across_the_bus_though_no_span_is_exported(tester):
    async def tell(_):
        return telemetry.traceparent()

    await tester.answer(WhichTrace, tell)
    heard = []
    for _ in range(2):
        with telemetry.span("a request"):
            heard.append(await tester.bus.ask(WhichTrace()))
            assert heard[-1] == telemetry.traceparent()
    assert heard[0] != heard[1]
    assert telemetry.traceparent() is None
