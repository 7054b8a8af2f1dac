"""Runs the compose file's own commands and environment as plain processes."""

import os
import re
import subprocess
from pathlib import Path

import httpx
import yaml

from qorgan_cli.launcher.child import Child
from qorgan_cli.launcher.nats import free_port
from qorgan_cli.launcher.programs import find_nats
from tests.support.stack import QORGAN

ROOT = Path(__file__).parents[2]


def new_secrets():
    lines = subprocess.check_output([ROOT / "deploy/new-env.sh"], text=True).splitlines()
    return dict(line.split("=") for line in lines)


def compose_services(secrets):
    def substitute(variable):
        name, operator, default = variable.groups()
        return secrets[name] if operator == "?" else default

    text = re.sub(r"\$\{(\w+):([?-])([^}]*)\}", substitute, (ROOT / "docker-compose.yml").read_text("utf-8"))
    return yaml.safe_load(text)["services"]


class Container(Child):
    """Only addresses differ from the file's: the servers', and ports that containers would not share."""

    def __init__(self, name, definition, addresses, folder):
        self.health_port, port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{port}"
        own = {
            "QORGAN_HOST": "127.0.0.1",
            "QORGAN_PORT": str(port),
            "QORGAN_HEALTH_PORT": str(self.health_port),
        }
        variables = {
            key: (own | addresses).get(key, str(value or ""))
            for key, value in definition["environment"].items()
        }
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **variables}
        super().__init__(name, [QORGAN, *definition["command"]], env=environment, cwd=folder)

    def is_ready(self):
        assert self.running, f"{self.name} has stopped"
        try:
            return httpx.get(f"http://127.0.0.1:{self.health_port}/readyz", verify=False).is_success
        except httpx.TransportError:
            return False


def nats_cluster(token, size=3):
    """Returns the nodes, and their URLs as one setting."""
    ports, routes = (
        [free_port() for _ in range(size)],
        [f"nats://127.0.0.1:{free_port()}" for _ in range(size)],
    )
    common = [
        "--addr",
        "127.0.0.1",
        "--auth",
        token,
        "--cluster_name",
        "qorgan",
        "--routes",
        ",".join(routes),
    ]
    nodes = [
        Child(
            "nats",
            [str(find_nats()), *common, "--port", str(port), "--cluster", route],
            stderr=subprocess.DEVNULL,
        )
        for port, route in zip(ports, routes, strict=True)
    ]
    return nodes, ",".join(f"nats://{token}@127.0.0.1:{port}" for port in ports)
