"""A private nats-server on loopback, closed by a token."""

import os
import secrets
import socket
from pathlib import Path

from qorgan_cli.launcher.child import Child
from qorgan_cli.launcher.files import write_private
from qorgan_cli.launcher.programs import find_nats


class Nats(Child):
    def __init__(self, folder: Path) -> None:
        token, port, config = secrets.token_hex(24), free_port(), folder / "nats.conf"
        self.url = f"nats://{token}@127.0.0.1:{port}"
        lines = [
            f"listen: 127.0.0.1:{port}",
            f'authorization {{ token: "{token}" }}',
            'log_file: "nats.log"',
            "log_size_limit: 10MB",
        ]
        write_private(config, "\n".join(lines))
        # One thread is plenty for one machine, and idle ones would spin at every message.
        environment = {"GOMAXPROCS": "1", "GOGC": "400"} | os.environ
        super().__init__("nats", [str(find_nats()), "--config", str(config)], cwd=folder, env=environment)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
        return port
