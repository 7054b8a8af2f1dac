"""A move's cost with 1, 2 and 4 replicas of the gateway and the match service. The log is then audited."""

import sys

import uvloop

from tests.bench.arena import closed_loop, installation, report


async def main(runs):
    """The sizes take turns, since a shared machine's speed drifts."""
    figures = {1: [], 2: [], 4: []}
    for count in [*figures] * runs:
        async with installation(f"gateway={count},match={count}") as (stack, arena):
            figures[count].append(await closed_loop(stack, arena, 1500))
            print(stack.cli("match", "audit", "--all").stdout.strip(), flush=True)
    for count, own in figures.items():
        report(f"{count} of each", *own)


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
