"""Matches against a bot."""

from litestar.params import JSONBody

from qorgan_contracts.matches import Match
from qorgan_contracts.matchmaking import BotMatchBody, StartBotMatch, Who
from qorgan_gateway.call import Call, limited, signed_in
from qorgan_gateway.limits import Rate
from qorgan_gateway.routing import post

BOT_MATCHES = Rate("bot_matches", 60, 30)


@post(
    "/bot-matches", operation_id="start_bot_match", guards=[signed_in, limited(BOT_MATCHES)], status_code=200
)
async def start_bot_match(request: Call, data: JSONBody[BotMatchBody]) -> Match:
    """Starts a match against a bot, with seats drawn at random."""
    match = await request.ask(StartBotMatch(Who.of(request.user), data.level))
    return await request.gateway.matches.get(match)


API = [start_bot_match]
