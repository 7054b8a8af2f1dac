"""The services that make up Qorgan."""

from importlib import import_module

from qorgan_contracts.operations import SERVICES
from qorgan_runtime.lifecycle import Wire

PACKAGES = tuple(f"qorgan_{name}" for name in SERVICES)
"""In the order of their migrations."""


def wire_of(name: str) -> Wire:
    wire: Wire = import_module(f"qorgan_{name}.service").wire
    return wire
