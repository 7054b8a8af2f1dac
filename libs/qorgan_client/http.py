"""The HTTP connection that every part of the client uses."""

import ssl
from functools import cache
from typing import Self, TypeVar

import httpx
import msgspec

from qorgan_contracts.problems import Problem, ProblemDocument

T = TypeVar("T")


@cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates takes longer than a hundred requests, so clients share them."""
    return httpx.create_ssl_context()


class Api:
    def __init__(self, url: str, token: str = "") -> None:
        self.url = url.rstrip("/")
        self.token = token
        self.http = httpx.AsyncClient(base_url=f"{self.url}/api/v1", timeout=15, verify=_tls())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.http.aclose()

    async def send(
        self, method: str, path: str, body: object = None, **query: str | int | None
    ) -> httpx.Response:
        """Raises the server's `Problem` for any answer but a success."""
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        response = await self.http.request(
            method,
            path,
            content=None if body is None else msgspec.json.encode(body),
            params={name: value for name, value in query.items() if value is not None} or None,
            headers=headers,
        )
        if response.headers.get("content-type", "").startswith("application/problem+json"):
            problem = msgspec.json.decode(response.content, type=ProblemDocument)
            raise Problem(problem.status, problem.code, problem.detail)
        return response.raise_for_status()

    async def call(
        self, answer: type[T], method: str, path: str, body: object = None, **query: str | int | None
    ) -> T:
        return msgspec.json.decode((await self.send(method, path, body, **query)).content, type=answer)
