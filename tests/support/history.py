"""A stored installation: finished matches of real words, with valid chains, signatures and endings.

The rules play a few hundred matches, which are then stored again and again with other players and times.
"""

import asyncio
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from random import Random
from uuid import UUID

import msgspec
from msgspec.structs import replace

from qorgan_contracts.commands import Pass, Play, Resign, TimeOut
from qorgan_contracts.events import Entry, MatchStarted, PlayerResigned, TurnTimedOut
from qorgan_contracts.lexicon import LEXICON_CHANGES, Standing
from qorgan_contracts.matches import ENDINGS, Ending
from qorgan_contracts.players import BOTS
from qorgan_rules.boards import Dealer
from qorgan_rules.decide import decide
from qorgan_rules.endings import ending_of
from qorgan_rules.state import evolve, rebuild
from qorgan_runtime import feeds
from qorgan_runtime.bus import encode
from qorgan_runtime.chain import GENESIS, Signer, link
from qorgan_runtime.lexicon import lexicon_at
from tests.bench.scripts import NOW, Scriptwriter

TURN = timedelta(seconds=90)
_MOST_SCRIPTS = 600
_MATCHES_A_COPY = 1000
_NAMES = ("Қыран", "Бөрі", "Сұңқар", "Құлан", "Арқар", "Барыс", "Тұлпар", "Аққу")


@dataclass
class History:
    players: list[str]
    """The busiest first."""
    endings: list[Ending] = field(default_factory=list)
    events: int = 0


async def store_history(db, signing_key, matches, *, players=None, days=90, seed=0):
    """Adds matches of all modes to a migrated database with a lexicon, evenly over the `days` up to now.

    No service need run. Those that do find the endings in their feed. Give each call a seed of its own.
    """
    random = Random(seed)
    lexicon = await lexicon_at(db, await feeds.head(db, LEXICON_CHANGES))
    scripts = await asyncio.to_thread(_scripts, lexicon, min(matches, _MOST_SCRIPTS), random)
    history = History(await _store_players(db, players or max(4, matches // 20), random))
    scribe = _Scribe(history.players, Signer(signing_key), random)

    now = datetime.now(UTC)
    for first in range(0, matches, _MATCHES_A_COPY):
        rows, endings = [], []
        for number in range(first, min(first + _MATCHES_A_COPY, matches)):
            ended = now - timedelta(days=days) * (matches - number) / matches
            endings.append(scribe.write(scripts[number % len(scripts)], ended, rows))
        async with db.acquire() as connection, connection.transaction():
            await connection.copy_records_to_table("log", schema_name="match", records=rows)
            await feeds.append(connection, ENDINGS, endings)
        history.endings += endings
        history.events += len(rows)
    return history


async def _store_players(db, count, random):
    ids = [_new_id(random) for _ in range(count)]
    names = [f"{random.choice(_NAMES)} {number}" for number in range(count)]
    await db.execute(
        "INSERT INTO players.accounts (id, kind, name) "
        "SELECT id, 'test', name FROM unnest($1::uuid[], $2::text[]) AS player (id, name)",
        ids,
        names,
    )
    return ids


def _new_id(random):
    return str(UUID(int=random.getrandbits(128), version=4))


def _scripts(lexicon, count, random):
    """Each is the events of a whole match. Most fill the board, and the rest are given up on the way."""
    dealer = Dealer(lexicon)
    writer = Scriptwriter(lexicon.words(but_not=Standing.OFFENSIVE), random.getrandbits(32))
    decode = msgspec.json.Decoder(Play | Pass).decode
    scripts = []
    for _ in range(count):
        match, seed = _new_id(random), random.getrandbits(32)
        letters = dealer.deal(seed)
        commands = [decode(frame) for frame in writer.script(match, letters, random.randint(12, 30))]
        if random.random() < 0.25:
            turn = random.randrange(len(commands))
            commands[turn:] = random.choice(
                (
                    [Resign(match, match)],
                    [Pass(match, match, turn), Pass(match, match, turn + 1)],
                    [TimeOut(match, turn), TimeOut(match, turn + 1)],
                )
            )
        start = MatchStarted("friendly", ("", ""), letters, TURN.seconds, seed, lexicon.version, deadline=NOW)
        events, state = [start], evolve(None, start)
        for command in commands:
            at = NOW if state.over or not isinstance(command, TimeOut) else state.deadline + TURN
            for event in [] if state.over else decide(state, command, state.to_move, at, lexicon):
                events.append(event)
                state = evolve(state, event)
        scripts.append(events)
    return scripts


class _Scribe:
    def __init__(self, players, signer, random):
        self._players, self._signer, self._random = players, signer, random
        self._zeal = list(accumulate((rank + 10) ** -1 for rank in range(len(players))))

    def write(self, script, ended, rows):
        """Adds one match's rows, and returns its ending."""
        random = self._random
        start, *turns, finish = script
        pace = random.uniform(5, 60)
        waits = [
            TURN + timedelta(seconds=0.6)
            if isinstance(event, TurnTimedOut)
            else timedelta(seconds=1 + random.random() * pace)
            for event in turns
        ]
        match, at = _new_id(random), ended - sum(waits, timedelta())
        start = replace(start, deadline=at + TURN, **self._seating())
        entries = [Entry(match, 1, at, start, match)]
        for seq, (event, wait) in enumerate(zip(turns, waits, strict=True), 2):
            at += wait
            if not isinstance(event, PlayerResigned) and event.deadline:
                event = replace(event, deadline=at + TURN)
            if isinstance(event, TurnTimedOut):
                entries.append(Entry(match, seq, at, event))
            else:
                entries.append(
                    Entry(match, seq, at, event, f"{seq:08x}{match[8:]}", start.players[event.seat])
                )
        entries.append(Entry(match, len(script), at, finish))

        last_hash = GENESIS
        for entry in entries:
            payload = encode(entry)
            last_hash = link(last_hash, payload)
            signature = self._signer.sign(last_hash) if entry.event is finish else None
            rows.append((match, entry.seq, payload.decode(), last_hash, signature))
        return ending_of(rebuild(entries), match, len(script), entries[0].at, at, last_hash)

    def _seating(self):
        random = self._random
        first = second = None
        while first == second:
            first, second = random.choices(self._players, cum_weights=self._zeal, k=2)
        match random.choices(("rated", "bot", "friendly"), (5, 3, 2))[0]:
            case "rated":
                queued = (round(random.expovariate(1 / 20), 3), round(random.expovariate(1 / 4), 3))
                return {"mode": "rated", "players": (first, second), "queued": queued}
            case "bot":
                level = random.choice(list(BOTS))
                return {"mode": "bot", "players": tuple(random.sample((first, BOTS[level]), 2)), "bot": level}
        return {"mode": "friendly", "players": (first, second)}
