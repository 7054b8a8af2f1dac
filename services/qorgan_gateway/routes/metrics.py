"""Every replica's metrics in one scrape, for an installation of which only the gateway can be reached."""

import asyncio
from collections.abc import Iterable

from litestar import Response
from prometheus_client import Metric, generate_latest
from prometheus_client.parser import text_string_to_metric_families

from qorgan_contracts.health import ReplicaMetrics, ReportMetrics
from qorgan_contracts.operations import SERVICES
from qorgan_gateway.call import Call, admitted
from qorgan_gateway.operators import operator_only
from qorgan_gateway.routing import get

_ANSWER_SECONDS = 1.0
_MEDIA_TYPE = "text/plain; version=0.0.4"


class _Merged:
    """The text format wants all samples of one metric together, whichever replica they came from."""

    def __init__(self, replicas: list[ReplicaMetrics]) -> None:
        self._replicas = replicas

    def collect(self) -> Iterable[Metric]:
        answering = Metric("qorgan_replicas", "Replicas that answered this scrape.", "gauge")
        for service in SERVICES:
            count = sum(replica.service == service for replica in self._replicas)
            answering.add_sample(answering.name, {"service": service}, count)
        merged = {answering.name: answering}
        for replica in self._replicas:
            source = {"service": replica.service, "replica": replica.replica}
            for family in text_string_to_metric_families(replica.text):
                samples = [sample._replace(labels=sample.labels | source) for sample in family.samples]
                family.samples = []
                merged.setdefault(family.name, family).samples += samples
        return merged.values()


@get("/metrics", guards=[admitted, operator_only], include_in_schema=False)
async def metrics(request: Call) -> Response[bytes]:
    replicas = await request.service.bus.ask_all(ReportMetrics(), _ANSWER_SECONDS)
    text = await asyncio.to_thread(generate_latest, _Merged(replicas))
    return Response(text, media_type=_MEDIA_TYPE, headers={"Cache-Control": "no-store"})


ROOT = [metrics]
