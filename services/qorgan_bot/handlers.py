"""Answers requests for reviews. Each is made once, in the gaps between the bots' moves."""

import asyncio
import time
from itertools import islice

from msgspec.structs import replace
from prometheus_client import Histogram

from qorgan_bot import review, store
from qorgan_bot.mind import Mind
from qorgan_contracts.events import Entry
from qorgan_contracts.lexicon import Standing
from qorgan_contracts.problems import Problem
from qorgan_contracts.review import (
    PATIENCE_SECONDS,
    Agreement,
    MatchAccuracy,
    MeasureAgreement,
    Review,
    ReviewMatch,
    TurnReview,
)
from qorgan_rules.state import State, rebuild
from qorgan_runtime import directory, move_log
from qorgan_runtime.lexicon import lexicon_at
from qorgan_runtime.service import Service, as_problem

MOST_IN_HAND = 64
MOST_TURNS = 2000
"""A longer review would not fit in one message on the bus."""

REVIEW_SECONDS = Histogram("qorgan_bot_review_seconds", "Time to make a review that was not cached.")


class Reviews:
    def __init__(self, service: Service, mind: Mind) -> None:
        self._service, self._mind = service, mind
        self._in_hand: dict[str, asyncio.Event] = {}
        # Reviews take turns, one position each: a move waits behind one position at most, and so does a
        # short match behind a long one.
        self._engine = asyncio.Lock()

    async def review(self, request: ReviewMatch) -> Review:
        _, entries = await self._finished(request.match)
        turns = await self._turns(request.match, entries, time.monotonic() + PATIENCE_SECONDS)
        if turns is None:
            raise Problem(503, "review_pending", "The review is not ready yet. Ask again in a moment.")
        return review.shown(request.match, turns, self._mind.levels.lexicon)

    async def agreement(self, request: MeasureAgreement) -> Agreement:
        until, lexicon = time.monotonic() + PATIENCE_SECONDS, self._mind.levels.lexicon
        account = await directory.account(self._service.db, request.player)
        aliases = (account.id, *account.aliases) if account else ()
        everything, matches, pending = [], [], []
        for match in dict.fromkeys(request.matches):
            state, entries = await self._finished(match)
            seat = state.seat_of(request.player, aliases)
            if seat is None:
                raise Problem(422, "not_a_player", f"That player has no seat in the match {match}.")
            turns = await self._turns(match, entries, until)
            if turns is None:
                pending.append(match)
            else:
                everything += (own := review.by_seat(turns, seat))
                matches.append(MatchAccuracy(match, seat, review.accuracy(own, lexicon)))
        return Agreement(request.player, review.accuracy(everything, lexicon), matches, pending)

    async def _finished(self, match: str) -> tuple[State, list[Entry]]:
        entries = await move_log.entries(self._service.db, match)
        state = rebuild(entries)
        if not state.over:
            raise Problem(409, "match_in_progress", "A match can be reviewed once it has ended.")
        return state, entries

    async def _turns(self, match: str, entries: list[Entry], until: float) -> list[TurnReview] | None:
        """None if they are not ready in time. The work then goes on."""
        if (turns := await self._cached(match)) is not None:
            return turns
        if match not in self._in_hand:
            if len(self._in_hand) >= MOST_IN_HAND:
                return None
            self._in_hand[match] = asyncio.Event()
            self._service.spawn(self._make(match, entries))
        try:
            await asyncio.wait_for(self._in_hand[match].wait(), until - time.monotonic())
        except TimeoutError:
            return None
        return await self._cached(match)

    async def _cached(self, match: str) -> list[TurnReview] | None:
        """A review that recommends a word which has since been barred is made again."""
        turns, lexicon = await store.load(self._service.db, match), self._mind.levels.lexicon
        return None if any(review.is_offensive(turn.best, lexicon) for turn in turns or ()) else turns

    async def _make(self, match: str, entries: list[Entry]) -> None:
        try:
            with REVIEW_SECONDS.time():
                await store.save(self._service.db, match, await self._judge(entries))
        except Exception as error:
            as_problem(error, "review")
        finally:
            self._in_hand.pop(match).set()

    async def _judge(self, entries: list[Entry]) -> list[TurnReview]:
        vocabulary, turns = self._mind.levels.everything, []
        async with self._engine:
            available = await self._playable_at_start(rebuild(entries[:1]))
        for state, turn in islice(review.turns_of(entries), MOST_TURNS):
            async with self._engine:
                position = vocabulary.position(state)
                position = replace(position, words=[word for word in position.words if word in available])
                judgement = await self._mind.searcher.judge(position, review.move_of(turn))
            turns.append(review.compare(state, turn, judgement))
        return turns

    async def _playable_at_start(self, opening: State) -> set[str]:
        """Nobody is faulted for missing a word that the lexicon gained later."""
        levels, version = self._mind.levels, opening.setup.lexicon
        then = (
            levels.lexicon
            if version >= levels.lexicon.version
            else await lexicon_at(self._service.db, version)
        )
        words = levels.everything.position(opening).words
        return {word for word in words if then.standings.get(word, 0) & Standing.PLAYABLE}
