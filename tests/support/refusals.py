import pytest
from websockets.exceptions import ConnectionClosed

from qorgan_contracts.problems import Problem


async def refusal_of(call):
    """The status and code with which a call fails."""
    with pytest.raises(Problem) as caught:
        await call
    return caught.value.status, caught.value.code


async def close_code(socket):
    try:
        while True:
            await socket.receive()
    except ConnectionClosed as closed:
        return closed.rcvd.code
