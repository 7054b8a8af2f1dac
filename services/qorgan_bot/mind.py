"""The bots' knowledge and their thinking, none of which runs on the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from prometheus_client import Counter

from qorgan_bot.levels import Levels
from qorgan_bot.position import Move
from qorgan_bot.searcher import Searcher
from qorgan_contracts.problems import Problem
from qorgan_contracts.scalars import Level
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.state import State

UNSEARCHED = Counter("qorgan_bot_unsearched_moves", "Hard's moves for which the search had no time.")


class Mind:
    levels: Levels

    def __init__(self) -> None:
        self.searcher = Searcher()
        self._thread = ThreadPoolExecutor(1, "bot")

    async def learn(self, lexicon: Lexicon) -> None:
        self.levels = await asyncio.to_thread(Levels, lexicon)

    async def choose(self, level: Level, state: State, patience: float) -> Move:
        """Hard waits `patience` seconds for its search, and then plays what looks best."""
        levels = self.levels
        if level == "hard":
            with suppress(TimeoutError, Problem):
                async with asyncio.timeout(patience):
                    return await self.searcher.choose(levels.everything.position(state))
            UNSEARCHED.inc()
        choose = {"easy": levels.easy, "medium": levels.medium, "hard": levels.hard}[level]
        return await asyncio.get_running_loop().run_in_executor(self._thread, choose, state)
