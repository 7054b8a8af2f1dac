"""Simulated players, who use the public API as people do, only faster."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import cycle
from random import Random

from qorgan_client import Client
from qorgan_client.board import best_cells
from qorgan_contracts.lexicon import Standing
from qorgan_contracts.matches import Match
from qorgan_contracts.problems import Problem
from qorgan_contracts.scalars import Level
from qorgan_rules.lexicon import Lexicon
from qorgan_rules.spelling import WordIndex

MOST_SUGGESTIONS = 6
_THINK_SECONDS = (0.05, 0.25)
_POLL_SECONDS = 0.15
_QUEUE_POLL_SECONDS = 0.4
# Keeps each player under the default rates of new bot matches and invitations, however long the demo.
_REST_SECONDS = 2.0
_MISTAKES, _PASSES, _RESIGNATIONS = 0.12, 0.08, 0.015
"""The chance of each on a turn."""
_NOTE = "Демо: бұл сөзді бағдарлама ұсынды."


class Club:
    """What the simulated players share: the words that they know, and a count of what they did."""

    def __init__(self, lexicon: Lexicon, random: Random) -> None:
        self.random = random
        self.done: Counter[str] = Counter()
        self.finished: dict[str, str] = {}
        """The mode of each match, by its id."""
        common = lexicon.words(being=Standing.PLAYABLE | Standing.COMMON, but_not=Standing.OFFENSIVE)
        barred = lexicon.words(being=Standing.KNOWN, but_not=Standing.PLAYABLE | Standing.OFFENSIVE)
        # People try verbs, and plurals, which are no base forms.
        plurals = [
            word + ("лар" if word[-1] in "аы" else "лер")
            for word in common
            if word[-1] in "аыеі" and len(word) < 5
        ]
        verbs = [word for word in barred if word.endswith("у") and 3 <= len(word) <= 5]
        self.right = WordIndex(common)
        self.wrong = WordIndex(
            [word for word in verbs + plurals if not lexicon.standings.get(word, 0) & Standing.PLAYABLE]
        )


class Simulated:
    def __init__(self, client: Client, club: Club) -> None:
        self._client, self._club, self._random = client, club, club.random
        self._words_in_mind = self._random.randint(3, 40)
        self._refused: str | None = None

    async def play_rated(self) -> None:
        await self._repeat(lambda: self._find_and_play(self._client.rated_match(_QUEUE_POLL_SECONDS)))

    async def play_bots(self, levels: list[Level]) -> None:
        level = cycle(levels)
        await self._repeat(lambda: self._find_and_play(self._client.bot_match(next(level))))

    async def play_friend(self, friend: Simulated) -> None:
        async def invite_and_play() -> None:
            if match := await friend._client.accept((await self._client.invite(None)).code):
                await asyncio.gather(self._play(match), friend._play(match))

        await self._repeat(invite_and_play)

    async def leave(self) -> None:
        """Leaves no ticket and no open match behind."""
        await self._client.leave_queue()
        for open_match in (await self._client.lobby()).matches:
            with suppress(Problem):  # The opponent may have left first.
                match = await self._client.resign(await self._client.match(open_match.id))
                self._club.finished[match.id] = match.mode

    async def _repeat(self, play_one: Callable[[], Awaitable[None]]) -> None:
        await asyncio.sleep(self._random.random())
        while True:
            await play_one()
            await asyncio.sleep(_REST_SECONDS * (1 + self._random.random() / 2))

    async def _find_and_play(self, found: Awaitable[Match]) -> None:
        await self._play(await found)

    async def _play(self, match: Match) -> None:
        seat = [player.id for player in match.players].index(self._client.player.id)
        right, wrong = (
            index.listed(index.spelt_by(match.letters)) for index in (self._club.right, self._club.wrong)
        )
        self._refused = None
        while match.to_move is not None:
            if match.to_move == seat:
                await asyncio.sleep(self._random.uniform(*_THINK_SECONDS))
                try:
                    match = await self._take_turn(match, right, wrong)
                    continue
                except Problem as problem:
                    # A conflict means that the opponent or the clock was quicker.
                    if problem.status != 409:
                        raise
            await asyncio.sleep(_POLL_SECONDS)
            match = await self._client.match(match.id)
        self._club.finished[match.id] = match.mode
        if self._refused and not self._club.done["reports"]:
            self._club.done["reports"] += 1
            await self._client.report(match.id, "word_refused", f"Демо: «{self._refused}» сөзі қабылданбады.")

    async def _take_turn(self, match: Match, right: list[str], wrong: list[str]) -> Match:
        random = self._random
        if random.random() < _MISTAKES and (
            cells := best_cells(match, random.sample(wrong, min(3, len(wrong))))
        ):
            try:
                return await self._client.play(match, cells)
            except Problem as problem:
                if problem.code not in ("unknown_word", "wrong_word_class"):
                    raise
            await self._complain("".join(match.letters[cell] for cell in cells))
        if match.turn > 6 and random.random() < _RESIGNATIONS:
            return await self._client.resign(match)
        cells = best_cells(match, random.sample(right, min(self._words_in_mind, len(right))))
        if cells is None or random.random() < _PASSES:
            return await self._client.pass_turn(match)
        return await self._client.play(match, cells)

    async def _complain(self, word: str) -> None:
        self._refused = word
        self._club.done["refused_words"] += 1
        if self._club.done["suggestions"] < MOST_SUGGESTIONS:
            self._club.done["suggestions"] += 1
            await self._client.suggest(word, _NOTE)
