import socket
from contextlib import ExitStack, contextmanager
from functools import cache


@contextmanager
def dead_end():
    """The address of a port that is held, so that nothing else can have it, and refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


_for_the_process = ExitStack()


@cache
def lasting_dead_end():
    """The same, held until this process ends."""
    return _for_the_process.enter_context(dead_end())
