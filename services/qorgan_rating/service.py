"""Wires the rating service."""

from qorgan_contracts.rating import PreviewVoid, ReadLeaderboard, ReadRatingHistory
from qorgan_rating import rater
from qorgan_rating.handlers import Handlers
from qorgan_rating.leaderboard import REFRESH_SECONDS, LiveLeaderboard
from qorgan_runtime.service import Service


async def wire(service: Service) -> None:
    handlers, leaderboard = Handlers(service.db), LiveLeaderboard(service)
    await rater.start(service)
    service.every(REFRESH_SECONDS, leaderboard.refresh)
    await service.answer(ReadLeaderboard, leaderboard.read)
    await service.answer(ReadRatingHistory, handlers.history)
    await service.answer(PreviewVoid, handlers.preview_void)
