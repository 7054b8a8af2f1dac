"""10,000 live matches on two gateways for five minutes, and then every socket reconnecting at once."""

import asyncio
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import uvloop

from tests.bench.arena import Arena, installation, report
from tests.bench.lobby import for_each
from tests.bench.meter import cpu_seconds, memory_mib, percentile
from tests.bench.tables import play_open_loop

MATCHES = 10_000
SECONDS_A_MOVE = 10
_WAVE = 500


async def drive(url, words, rated, seconds, together):
    """Half of the crowd, in a process of its own, so that neither runs out of file descriptors."""
    arena, tables, count = Arena(url, words), [], MATCHES // 2

    async def meet():
        await asyncio.to_thread(together.wait)

    async def keep_clocks_alive():
        while True:
            await asyncio.sleep(40)
            await play_open_loop(list(tables), len(tables) / 2, 2.5)

    warming = asyncio.create_task(keep_clocks_alive())
    for _ in range(count // _WAVE):
        matches = await (arena.matches(0, _WAVE) if rated else arena.matches(_WAVE, 0))
        tables += await arena.seat(matches, turns=seconds // SECONDS_A_MOVE + 15)
    await meet()
    warming.cancel()
    await play_open_loop(tables, count / SECONDS_A_MOVE, 3)
    await meet()
    latencies = await play_open_loop(tables, count / SECONDS_A_MOVE, seconds)
    await meet()
    await meet()
    for table in tables:
        table.disconnect()
    await for_each(tables, lambda table: table.connect(url))
    await meet()
    await arena.lobby.close()
    return latencies, arena.errors


def driver(*arguments):
    try:
        return uvloop.run(drive(*arguments))
    except BaseException:
        arguments[-1].abort()
        raise


async def one_run(seconds):
    spawn = multiprocessing.get_context("spawn")
    async with installation("gateway=2") as (stack, arena):
        with spawn.Manager() as manager, ProcessPoolExecutor(2, spawn) as pool:
            together, idle = manager.Barrier(3), memory_mib(stack)
            halves = [
                pool.submit(driver, stack.url, arena.words, rated, seconds, together) for rated in (0, 1)
            ]
            try:
                together.wait()
                together.wait()
                cpu = cpu_seconds(stack)
                together.wait()
                cpu, memory = cpu_seconds(stack) - cpu, memory_mib(stack)
                together.wait()
                began = time.perf_counter()
                together.wait()
                reconnect_seconds = time.perf_counter() - began
            finally:
                results = [half.result() for half in halves]
    latencies = [latency for half, _ in results for latency in half]
    figures = {
        "moves": len(latencies),
        "errors": sum(len(errors) for _, errors in results),
        "p50_ms": percentile(latencies, 0.5) * 1e3,
        "p99_ms": percentile(latencies, 0.99) * 1e3,
        "cpu_us": cpu.total() / len(latencies) * 1e6,
        "kib_a_socket": (memory["gateway"] - idle["gateway"]) * 1024 / (2 * MATCHES),
        "stack_mib": memory.total(),
        "reconnect_s": reconnect_seconds,
    }
    report("One run", figures)
    return figures


def main(runs, seconds):
    report(f"{MATCHES} matches for {seconds} s", *(uvloop.run(one_run(seconds)) for _ in range(runs)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
