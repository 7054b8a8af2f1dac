"""The services that make up Qorgan."""

from importlib import import_module
from importlib.util import find_spec

from qorgan_runtime.lifecycle import Wire

_ALL = ("lexicon", "players", "match", "timer", "matchmaking", "rating", "bot", "analytics", "gateway")
PACKAGES = tuple(f"qorgan_{name}" for name in _ALL)
"""In the order of their migrations."""
SERVICES = tuple(name for name in _ALL if find_spec(f"qorgan_{name}.service"))


def wire_of(name: str) -> Wire:
    wire: Wire = import_module(f"qorgan_{name}.service").wire
    return wire
