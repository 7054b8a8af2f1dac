"""Simulated players, who start matches in every mode and play them through the public API."""

import asyncio
import time
from contextlib import asynccontextmanager
from random import Random
from uuid import uuid4

from qorgan_contracts.commands import Pass, Play, Resign
from qorgan_rules.cells import protected
from qorgan_rules.spelling import WordIndex, cells_for
from qorgan_rules.state import evolve
from tests.chaos.wires import PAUSE, Http, Socket
from tests.support.telegram import launch_data

_OVER_HTTP = 15
"""One player in this many has no socket."""
_SIT_OUT, _RESIGN, _PASS, _NONSENSE = 0.004, 0.005, 0.02, 0.02
"""The share of turns that go each way."""


class Game:
    """A match as one player has been shown it."""

    def __init__(self, id, record):
        self.id, self.record, self.seq, self.state = id, record, 0, None
        record.matches.add(id)

    def hear(self, entry):
        self.record.shown(entry)
        if entry.seq == self.seq + 1:
            self.seq, self.state = entry.seq, evolve(self.state, entry.event)
        elif entry.seq > self.seq:
            self.record.findings["lost"].append(f"a watch of {self.id} went from {self.seq} to {entry.seq}")


class Player:
    def __init__(self, crowd, number):
        self.crowd, self.record, self.random = crowd, crowd.record, Random(f"{crowd.seed} {number}")
        self.wire = (Socket if number % _OVER_HTTP else Http)(crowd.url, crowd.record)
        self.ask = self.wire.ask

    async def sign_in(self, route, body):
        session = await self.ask("POST", f"auth/{route}", body)
        self.id, self.wire.token = session["player"]["id"], session["token"]

    async def play(self, match):
        game = Game(match, self.record)
        await self.wire.news(game)
        setup = game.state.setup
        seat, index = setup.players.index(self.id), self.crowd.index
        words = index.listed(index.spelt_by(setup.letters))
        # Short words first, on cells that are already owned, make for long matches.
        words = sorted(self.random.sample(words, min(len(words), 300)), key=len, reverse=True)
        while not game.state.over:
            turn = game.state.turn
            if game.state.to_move == seat:
                await self._take_turn(game, words)
            while game.state.turn == turn and not game.state.over:
                await self.wire.news(game)

    async def play_what_is_open(self):
        """A request whose answer was lost may still have started a match."""
        while matches := (await self.ask("GET", "lobby"))["matches"]:
            await self.play(matches[0]["id"])

    async def _take_turn(self, game, words):
        state, chance = game.state, self.random.random
        if self.crowd.thinks:
            await asyncio.sleep(self.crowd.thinks * chance())
        if self.crowd.leaving or chance() < _RESIGN:
            await self._send(game, Resign(str(uuid4()), game.id))
        elif state.setup.mode != "friendly" and self.crowd.sits_out and chance() < _SIT_OUT:
            self.record.sat_out.add((game.id, state.turn))
        else:
            if chance() < _NONSENSE:
                await self._send(game, Play(str(uuid4()), game.id, state.turn, (0, 1, 0)))
            cells = None if chance() < _PASS else self._choose(state, words)
            turn = str(uuid4()), game.id, state.turn
            await self._send(game, Play(*turn, cells) if cells else Pass(*turn))

    def _choose(self, state, words):
        barred = protected(state.owned[1 - state.to_move])
        while words:
            word = words.pop()
            cells = cells_for(word, state.setup.letters, barred, state.owned[0] | state.owned[1])
            if cells and not state.has_played(word):
                return cells
        return None

    async def _send(self, game, command):
        sent, state = time.time(), game.state
        self.record.first_sent.setdefault((game.id, state.turn), sent)
        code = await self.wire.send(game, command)
        self.record.answered(command, code, sent, (state.setup.mode, self.wire.kind))


class Crowd:
    def __init__(self, url, words, record, seed=0, sits_out=True, thinks=0):
        self.url, self.record, self.seed, self.sits_out = url, record, seed, sits_out
        self.thinks = thinks
        self.index, self.players, self.leaving = WordIndex(words), [], False

    def player(self):
        self.players.append(Player(self, len(self.players)))
        return self.players[-1]

    async def friends(self, host, guest):
        for player in (host, guest):
            await player.sign_in("guest", {})
        match = None
        while not self.leaving:
            if match and host.random.random() < 0.3:
                invite = await host.ask("POST", f"matches/{match}/rematch")
            else:
                invite = await host.ask("POST", "invites", {"turn_seconds": host.random.choice([60, None])})
            while (answer := await guest.wire.call("POST", f"invites/{invite['code']}/accept"))[0] == 202:
                await host.ask("GET", "lobby")
            assert answer[0] == 200, answer
            match = answer[1]["id"]
            await asyncio.gather(host.play(match), guest.play(match))

    async def rival(self, player):
        await player.sign_in("telegram", {"init_data": launch_data()})
        while not self.leaving:
            if match := (await player.ask("PUT", "queue"))["match"]:
                await player.play(match)
            else:
                await asyncio.sleep(3 * PAUSE)
        if match := (await player.ask("DELETE", "queue"))["match"]:
            await player.play(match)

    async def loner(self, player):
        await player.sign_in("guest", {})
        while not self.leaving:
            await player.ask("POST", "bot-matches", {"level": player.random.choice(["easy", "medium"])})
            await player.play_what_is_open()


@asynccontextmanager
async def playing(url, words, record, *, friends=0, rivals=0, loners=0, patience=90, **manner):
    """Pairs of `friends`, `rivals` in the rated queue and `loners` against bots play during the block.

    Afterwards each resigns when their turn comes, so a turn that never comes leaves a match open.
    """
    crowd = Crowd(url, words, record, **manner)
    lives = [crowd.friends(crowd.player(), crowd.player()) for _ in range(friends)]
    lives += [crowd.rival(crowd.player()) for _ in range(rivals)]
    lives += [crowd.loner(crowd.player()) for _ in range(loners)]
    tasks = [asyncio.create_task(life) for life in lives]

    def note_failure(task):
        if not task.cancelled() and task.exception():
            record.findings["errors"].append(f"a player gave up: {task.exception()!r}")

    for task in tasks:
        task.add_done_callback(note_failure)
    try:
        yield
        crowd.leaving = True
        async with asyncio.timeout(patience) as waiting:
            await asyncio.wait(tasks)
            await asyncio.gather(*(player.play_what_is_open() for player in crowd.players))
    except TimeoutError:
        if not crowd.leaving or not waiting.expired():
            raise
        record.findings["stuck"].append(f"players were still waiting {patience} s after the last fault")
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        for player in crowd.players:
            await player.wire.close()
