"""The guard of the admin API. It reads a bearer header and no cookie, so another site cannot use it."""

from typing import cast

from qorgan_contracts.problems import Problem
from qorgan_gateway.call import Call, Connection
from qorgan_runtime import directory


async def operator_only(connection: Connection, _: object) -> None:
    """An operator's own token, or the player token of their Telegram account."""
    call = cast(Call, connection)
    name = await directory.operator(call.service.db, call.token)
    if name is None:
        await call.gateway.callers.identify(call.token)
        raise Problem(403, "forbidden", "Only operators may do this. `qorgan operator add NAME` makes one.")
    call.state.operator = name


def operator_name(request: Call) -> str:
    """Behind the `operator_only` guard."""
    return cast(str, request.state.operator)
