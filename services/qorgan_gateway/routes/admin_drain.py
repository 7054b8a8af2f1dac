"""Draining for maintenance."""

from litestar.params import JSONBody

from qorgan_contracts.matchmaking import Drain, DrainBody, GetDrain, SetDrain
from qorgan_gateway.call import Call
from qorgan_gateway.operators import operator_name, operator_only
from qorgan_gateway.routing import get, put


@get("/admin/drain", operation_id="get_drain", guards=[operator_only])
async def get_drain(request: Call) -> Drain:
    """Whether new matches are refused, and how many are still open."""
    return await request.ask(GetDrain())


@put("/admin/drain", operation_id="set_drain", guards=[operator_only])
async def set_drain(request: Call, data: JSONBody[DrainBody]) -> Drain:
    """Stops new matches while running ones finish, or lets them start again."""
    return await request.ask(SetDrain(data.draining, operator_name(request), data.reason))


API = [get_drain, set_drain]
