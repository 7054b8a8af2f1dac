"""Probes for a load balancer."""

from qorgan_contracts.problems import Problem
from qorgan_gateway.call import Call
from qorgan_gateway.routing import get


@get("/healthz", include_in_schema=False)
async def healthz() -> dict[str, str]:
    return {"status": "alive"}


@get("/readyz", include_in_schema=False)
async def readyz(request: Call) -> dict[str, str]:
    if not await request.service.is_ready():
        raise Problem(503, "unavailable", "The gateway cannot reach Postgres or NATS.")
    return {"status": "ready"}


ROOT = [healthz, readyz]
