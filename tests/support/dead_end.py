import socket
from contextlib import contextmanager


@contextmanager
def dead_end():
    """The address of a port that is held, so that nothing else can have it, and refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
