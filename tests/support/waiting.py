import asyncio
import inspect


async def eventually(condition, seconds=30):
    """Waits until a function, plain or async, returns something true, and returns that."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.02)
