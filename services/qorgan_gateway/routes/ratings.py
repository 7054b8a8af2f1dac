"""Profiles, ratings and the leaderboard. All are public."""

from typing import Annotated
from uuid import UUID

from litestar.params import FromPath, QueryParameter

from qorgan_contracts.players import Account
from qorgan_contracts.problems import Problem
from qorgan_contracts.rating import (
    CURSOR_PATTERN,
    LARGEST_OFFSET,
    LARGEST_PAGE,
    Leaderboard,
    MatchRating,
    Profile,
    RatingHistory,
    ReadLeaderboard,
    ReadRatingHistory,
)
from qorgan_gateway.call import Call, limited
from qorgan_gateway.limits import Rate
from qorgan_gateway.routing import get
from qorgan_rules.state import rebuild
from qorgan_runtime import directory, move_log, ratings

RATING_PAGES = Rate("rating_pages", 2000, 12_000)

Limit = Annotated[int, QueryParameter(ge=1, le=LARGEST_PAGE)]


@get("/players/{id:uuid}", operation_id="get_player")
async def get_player(request: Call, id: FromPath[UUID]) -> Profile:
    """A player's name, and their rating as of their last rated match."""
    player = await _player(request, id)
    rated = await ratings.current(request.service.db, [player.id])
    return Profile(player.id, player.name, rated.get(player.id))


@get("/players/{id:uuid}/ratings", operation_id="get_rating_history", guards=[limited(RATING_PAGES)])
async def get_rating_history(
    request: Call,
    id: FromPath[UUID],
    limit: Limit = 50,
    cursor: Annotated[str | None, QueryParameter(pattern=CURSOR_PATTERN)] = None,
) -> RatingHistory:
    """A player's rated matches and corrections, newest first. Pass `next` as `cursor` for older ones."""
    return await request.ask(ReadRatingHistory((await _player(request, id)).id, limit, cursor))


@get("/matches/{id:uuid}/rating", operation_id="get_match_rating")
async def get_match_rating(request: Call, id: FromPath[UUID]) -> MatchRating:
    """Both ratings before and after a match, or why it changes none, or that it waits to be rated."""
    db = request.service.db
    state = rebuild(await move_log.entries(db, str(id)))
    return await ratings.of_match(db, ratings.Outcome.of(str(id), state))


@get("/leaderboard", operation_id="get_leaderboard", guards=[limited(RATING_PAGES)])
async def get_leaderboard(
    request: Call, offset: Annotated[int, QueryParameter(ge=0, le=LARGEST_OFFSET)] = 0, limit: Limit = 50
) -> Leaderboard:
    """A page of the leaderboard. With a token, `me` is the caller's own place."""
    caller = await request.gateway.callers.find(request.token)
    return await request.ask(ReadLeaderboard(offset, limit, caller.id if caller else None))


async def _player(request: Call, id: UUID) -> Account:
    player = await directory.account(request.service.db, str(id))
    if player is None:
        raise Problem(404, "not_found", "There is no such player.")
    return player


API = [get_player, get_rating_history, get_match_rating, get_leaderboard]
