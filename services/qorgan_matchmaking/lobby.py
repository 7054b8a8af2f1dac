"""What a player can go back to: open matches and invitations."""

from qorgan_contracts.events import ClockExtended, MatchStarted, TurnPassed, TurnTimedOut, WordPlayed
from qorgan_contracts.matchmaking import GetLobby, Lobby, MatchInPlay, Who
from qorgan_matchmaking import people, store
from qorgan_matchmaking.store import StoredInvite
from qorgan_matchmaking.views import Views
from qorgan_rules.state import SEATS
from qorgan_runtime import directory, move_log
from qorgan_runtime.database import Database

LONGEST_LIST = 200
"""Above what the limits let a player have open, and small enough for one message."""


async def lobby(db: Database, views: Views, request: GetLobby) -> Lobby:
    player = request.player
    sent = await store.invites(db, "sent_invites", player.ids, LONGEST_LIST)
    return Lobby(
        await _matches(db, player),
        await views.many(sent, player),
        await views.many(await _received(db, player), player),
    )


async def _received(db: Database, player: Who) -> list[StoredInvite]:
    """Without those whose creator has since been blocked or banned, or has gone."""
    invites = await store.invites(db, "received_invites", player.ids, LONGEST_LIST)
    if not invites:
        return []
    creators = await people.all_active(db, [invite.creator for invite in invites])
    welcome = {
        id for id, creator in creators.items() if not await directory.blocks(db, player.id, creator.id)
    }
    return [invite for invite in invites if invite.creator in welcome]


async def _matches(db: Database, player: Who) -> list[MatchInPlay]:
    matches = (await move_log.open_matches(db, player.ids))[:LONGEST_LIST]
    if not matches:
        return []
    last = {
        row.match: row.entry().event
        for row in await move_log.last_rows(db, [match.match for match in matches])
    }
    named = await directory.players(db, [id for match in matches for id in match.players])
    listed = []
    for match, first, second in zip(matches, named[::2], named[1::2], strict=True):
        match event := last[match.match]:
            case MatchStarted():
                turn = 0
            case WordPlayed() | TurnPassed() | TurnTimedOut():
                turn = event.turn + 1
            case ClockExtended():
                turn = event.turn
            case _:
                continue  # It has ended since it was listed.
        listed.append(
            MatchInPlay(
                id=match.match,
                mode=match.mode,
                players=(first, second),
                seat=0 if first.id in player.ids else 1,
                to_move=SEATS[turn & 1],
                turn_seconds=match.turn_seconds,
                deadline=event.deadline,
                started_at=match.started_at,
            )
        )
    return listed
