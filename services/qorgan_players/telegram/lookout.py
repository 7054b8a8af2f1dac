"""Finds the absent players who should hear of a turn or an invitation. Nothing in play waits for it."""

import time
from contextlib import suppress
from datetime import timedelta

from msgspec import DecodeError, Struct
from nats.aio.msg import Msg

from qorgan_contracts.events import Entry, EntryHead, MatchStarted, TurnPassed, WordPlayed
from qorgan_contracts.matches import UNTIMED_ENTRIES
from qorgan_contracts.matchmaking import INVITED, Invite
from qorgan_players.telegram import outbox
from qorgan_players.telegram.messages import Message
from qorgan_runtime import move_log, presence
from qorgan_runtime.bus import decoder
from qorgan_runtime.database import statements
from qorgan_runtime.service import Service

SQL = statements("qorgan_players", "telegram")

TURN_IS_NEWS_FOR = timedelta(days=1)
INVITATIONS_AN_HOUR = 10
INVITATIONS_AN_HOUR_FROM_ONE = 3
LOOK_SECONDS = 1.0
# Whoever has just closed the page still counts as present for 15 s, so it takes a second look to be sure.
SECOND_LOOK_SECONDS = 20.0
_SWEEP_SECONDS = 600
_MOST_IN_MEMORY = 20_000
_PAGE = 1000


class _Notice(Struct, frozen=True):
    account: str
    message: Message


def _readable(rows: list[move_log.Row]) -> list[Entry]:
    """One damaged match must not silence the others."""
    entries = []
    for row in rows:
        with suppress(DecodeError):
            entries.append(row.entry())
    return entries


def _turns_finished(last: Entry) -> int | None:
    """None once the match is over."""
    if isinstance(last.event, WordPlayed | TurnPassed):
        return last.event.turn + 1
    return 0 if isinstance(last.event, MatchStarted) else None


class Lookout:
    def __init__(self, service: Service) -> None:
        self._service, self._db = service, service.db
        self._moved: set[str] = set()
        self._invited: list[Invite] = []
        self._second_looks: dict[tuple[str, str], tuple[float, _Notice]] = {}

    async def start(self) -> None:
        service = self._service
        await service.bus.subscribe(UNTIMED_ENTRIES, self._hear_entries, service.name)
        await service.bus.listen(INVITED, self._hear_invitation, service.name)
        service.every(LOOK_SECONDS, self._look)
        service.every(_SWEEP_SECONDS, self._sweep)

    async def _hear_entries(self, message: Msg) -> None:
        if len(self._moved) < _MOST_IN_MEMORY:
            self._moved.update(decoder(EntryHead)(line).match for line in message.data.splitlines())

    async def _hear_invitation(self, invite: Invite) -> None:
        if len(self._invited) < _MOST_IN_MEMORY:
            self._invited.append(invite)

    async def _look(self) -> None:
        moved, self._moved = list(self._moved), set()
        invited, self._invited = self._invited, []
        notices = await self._for_invitations(invited) if invited else []
        for first in range(0, len(moved), _PAGE):
            notices += await self._for_turns(moved[first : first + _PAGE])
        now = time.monotonic()
        for notice in await self._tell_the_absent(notices):
            if len(self._second_looks) < _MOST_IN_MEMORY:
                key = (notice.message.kind, notice.message.subject)
                self._second_looks[key] = (now + SECOND_LOOK_SECONDS, notice)
        due = [key for key, (at, _) in self._second_looks.items() if at <= now]
        await self._tell_the_absent([self._second_looks.pop(key)[1] for key in due])

    async def _sweep(self) -> None:
        """Finds the turns that the bus lost, and those of players who have left since."""
        after = 0
        while page := await self._db.fetch(SQL["reachable_page"], after, _PAGE):
            matches = await move_log.open_matches(self._db, [one for row in page for one in row["ids"]])
            untimed = [match.match for match in matches if match.turn_seconds is None]
            await self._tell_the_absent(await self._for_turns(untimed))
            after = page[-1]["telegram_id"]

    async def _reachable(self, players: list[str]) -> dict[str, tuple[str, int]]:
        """For each player or alias who takes notices, the account and its chat."""
        return {row[0]: (row[1], row[2]) for row in await self._db.fetch(SQL["reachable"], players)}

    async def _for_turns(self, matches: list[str]) -> list[_Notice]:
        starts = await move_log.tails(self._db, dict.fromkeys(matches, 0), limit=1)
        seats = {
            entry.match: entry.event.players
            for entry in _readable(starts)
            if isinstance(entry.event, MatchStarted)
        }
        reachable = await self._reachable([player for players in seats.values() for player in players])
        wanted = [match for match, players in seats.items() if reachable.keys() & players]
        notices = []
        for last in _readable(await move_log.last_rows(self._db, wanted)):
            turn, expires_at = _turns_finished(last), last.at + TURN_IS_NEWS_FOR
            if turn is None or expires_at < self._service.clock.now():
                continue
            mover, opponent = seats[last.match][turn % 2], seats[last.match][1 - turn % 2]
            if mover in reachable:
                account, chat = reachable[mover]
                message = Message(chat, "turn", last.match, last.seq, opponent, expires_at)
                notices.append(_Notice(account, message))
        return notices

    async def _for_invitations(self, invites: list[Invite]) -> list[_Notice]:
        reachable = await self._reachable([invite.to.id for invite in invites if invite.to])
        notices = []
        for invite in invites:
            if invite.to and invite.to.id in reachable:
                account, chat = reachable[invite.to.id]
                message = Message(chat, "invitation", invite.code, 0, invite.creator.id, invite.expires_at)
                notices.append(_Notice(account, message))
        return notices

    async def _tell_the_absent(self, notices: list[_Notice]) -> list[_Notice]:
        """Returns the notices of those who are here."""
        if not notices:
            return []
        here = await presence.present(self._service.bus, list({notice.account for notice in notices}))
        messages = [notice.message for notice in notices if notice.account not in here]
        await outbox.queue(self._db, [message for message in messages if message.kind == "turn"])
        for message in messages:
            if message.kind == "invitation" and not await self._has_had_enough(message):
                await outbox.queue(self._db, [message])
        return [notice for notice in notices if notice.account in here]

    async def _has_had_enough(self, invitation: Message) -> bool:
        [(in_all, from_one)] = await self._db.fetch(
            SQL["recent_invitations"], invitation.chat_id, invitation.about
        )
        return bool(in_all >= INVITATIONS_AN_HOUR or from_one >= INVITATIONS_AN_HOUR_FROM_ONE)
