"""Looking at what the analytics service has made."""

from typing import get_args

from qorgan_contracts.analytics import GetOverview, Period
from qorgan_runtime.consumer import lags
from tests.support.waiting import eventually

_VIEWS = ("matches", "results", "daily_activity", "played_words", "ratings", "rating_changes", "farming")


async def analytics_lags(db):
    return [lag for lag in await lags(db) if lag.consumer.startswith("analytics.")]


async def caught_up(db, seconds=30):
    async def no_lag():
        return [lag.lag for lag in await analytics_lags(db)] == [0, 0]

    await eventually(no_lag, seconds)


async def set_aside(db):
    return sum(lag.set_aside for lag in await analytics_lags(db))


async def everything(service):
    """All that an operator can see, less the steps in which nothing happened, which the clock moves on."""
    await caught_up(service.db)
    seen = {}
    for period in get_args(Period):
        overview = await service.bus.ask(GetOverview(period))
        overview.timeline[:] = [moment for moment in overview.timeline if moment.players.all]
        seen[period] = overview
    for view in _VIEWS:
        seen[view] = await service.db.fetch(f"SELECT * FROM reports.{view} AS row ORDER BY row::text")
    return seen
