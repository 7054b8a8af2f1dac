"""Looking at what the analytics service has made."""

from typing import get_args

from qorgan_contracts.analytics import GetOverview, Period
from qorgan_runtime.consumer import lags
from tests.support.waiting import eventually

_DIGEST = "SELECT count(*), sum(hashtextextended(row::text, 0)) FROM reports.{} AS row"
_PERIODS = get_args(Period)
_VIEWS = ("matches", "results", "daily_activity", "played_words", "ratings", "rating_changes", "farming")


async def analytics_lags(db):
    return [lag for lag in await lags(db) if lag.consumer.startswith("analytics.")]


async def caught_up(db):
    async def no_lag():
        return [lag.lag for lag in await analytics_lags(db)] == [0, 0]

    await eventually(no_lag, 150)


async def set_aside(db):
    return sum(lag.set_aside for lag in await analytics_lags(db))


async def everything(service, periods=_PERIODS):
    """All that an operator can see, less the steps in which nothing happened, which the clock moves on."""
    await caught_up(service.db)
    seen = {}
    for period in periods:
        overview = await service.bus.ask(GetOverview(period))
        overview.timeline[:] = [moment for moment in overview.timeline if moment.players.all]
        seen[period] = overview
    for view in _VIEWS:
        seen[view] = tuple(await service.db.fetchrow(_DIGEST.format(view), timeout=60))
    return seen
