"""A typed, asynchronous client of Qorgan's public API."""

from qorgan_client.client import Client
from qorgan_client.socket import Socket
from qorgan_contracts.problems import Problem

__all__ = ["Client", "Problem", "Socket"]
