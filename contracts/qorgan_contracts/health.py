"""What each running replica says of itself."""

from msgspec import Struct

from qorgan_contracts.channels import Request


class ReplicaHealth(Struct, frozen=True):
    service: str
    replica: str
    ready: bool
    uptime_seconds: float


class ReportHealth(Request[ReplicaHealth], tag="runtime.report_health", frozen=True):
    """Every replica of every service answers."""


class ReplicaMetrics(Struct, frozen=True):
    service: str
    replica: str
    text: str
    """In Prometheus's text format."""


class ReportMetrics(Request[ReplicaMetrics], tag="runtime.report_metrics", frozen=True):
    """Every replica of every service answers."""


class ConsumerLag(Struct, frozen=True):
    consumer: str
    feed: str
    position: int
    lag: int
    set_aside: int
