"""A move's cost with 1, 2 and 4 replicas of the gateway and the match service. The log is then audited."""

import sys

import uvloop

from tests.bench.arena import closed_loop, installation, report


async def main(runs):
    for count in (1, 2, 4):
        async with installation(f"gateway={count},match={count}") as (stack, arena):
            report(f"{count} of each", *[await closed_loop(stack, arena, 1500) for _ in range(runs)])
            print(stack.cli("match", "audit", "--all").stdout.strip())


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
