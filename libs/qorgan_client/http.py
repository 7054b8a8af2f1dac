"""The HTTP connection that every part of the client uses."""

import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing
from datetime import datetime
from functools import cache
from typing import Self

import httpx
import msgspec

from qorgan_contracts.problems import Problem, ProblemDocument

Value = str | int | datetime | None
"""Of a query parameter. None leaves it out."""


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

    async def send(self, method: str, path: str, body: object = None, **query: Value) -> httpx.Response:
        """Raises the server's `Problem` for any answer but a success."""
        return await _checked(await self.http.send(self._request(method, path, body, query)))

    async def download(self, path: str, **query: Value) -> AsyncIterator[bytes]:
        """A file, piece by piece."""
        request = self._request("GET", path, None, query)
        async with aclosing(await self.http.send(request, stream=True)) as response:
            async for piece in (await _checked(response)).aiter_bytes():
                yield piece

    async def call[T](
        self, answer: type[T], method: str, path: str, body: object = None, **query: Value
    ) -> T:
        return msgspec.json.decode((await self.send(method, path, body, **query)).content, type=answer)

    def _request(self, method: str, path: str, body: object, query: Mapping[str, Value]) -> httpx.Request:
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        given = {
            name: value.isoformat() if isinstance(value, datetime) else value
            for name, value in query.items()
            if value is not None
        }
        content = None if body is None else msgspec.json.encode(body)
        return self.http.build_request(method, path, content=content, params=given or None, headers=headers)


async def _checked(response: httpx.Response) -> httpx.Response:
    if response.headers.get("content-type", "").startswith("application/problem+json"):
        problem = msgspec.json.decode(await response.aread(), type=ProblemDocument)
        raise Problem(problem.status, problem.code, problem.detail)
    return response.raise_for_status()
