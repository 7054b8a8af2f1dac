"""All that is asked while one statement runs goes into the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from qorgan_contracts.problems import refusal
from qorgan_runtime.database import DATABASE_AWAY
from qorgan_runtime.service import Service

LARGEST_BATCH = 256
MOST_WAITING = 20_000


class Batches[T, R]:
    """`run` gives one result for each item, in order. If it raises, so does each caller in that batch."""

    def __init__(
        self, service: Service, run: Callable[[list[T]], Awaitable[Sequence[R]]], at_once: int = 1
    ) -> None:
        self._run = run
        self._waiting: asyncio.Queue[tuple[T, asyncio.Future[R]]] = asyncio.Queue(MOST_WAITING)
        for _ in range(at_once):
            service.spawn(self._work())

    async def submit(self, item: T) -> R:
        answer: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        if self._waiting.full():
            raise refusal("unavailable")
        self._waiting.put_nowait((item, answer))
        return await answer

    async def _work(self) -> None:
        while True:
            batch = [await self._waiting.get()]
            while len(batch) < LARGEST_BATCH and not self._waiting.empty():
                batch.append(self._waiting.get_nowait())
            try:
                results = await self._run([item for item, _ in batch])
            except Exception as error:
                # Those behind would each wait out the same fault in turn.
                while isinstance(error, DATABASE_AWAY) and not self._waiting.empty():
                    batch.append(self._waiting.get_nowait())
                for _, answer in batch:
                    if not answer.done():
                        answer.set_exception(error)
            else:
                for (_, answer), result in zip(batch, results, strict=True):
                    if not answer.done():
                        answer.set_result(result)
