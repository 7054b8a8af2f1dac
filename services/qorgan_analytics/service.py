"""Wires the analytics service."""

from functools import partial

from qorgan_analytics import (
    counters,
    exports,
    farming,
    live_feed,
    matches,
    ratings,
    records,
    refused_words,
    search,
)
from qorgan_analytics.overview import overview
from qorgan_contracts.analytics import (
    FindFarming,
    GetOverview,
    GetRecord,
    ReadExport,
    ReadFeed,
    SearchMatches,
)
from qorgan_contracts.matches import ENDINGS, REFUSED_ATTEMPTS
from qorgan_contracts.rating import RATING_CHANGES
from qorgan_runtime.consumer import Consumer
from qorgan_runtime.service import Service

REST_SECONDS = 0.5
_FOLD_SECONDS = 3
_TIDY_SECONDS = 600


async def wire(service: Service) -> None:
    db = service.db
    await Consumer(service, matches.CONSUMER, ENDINGS, matches.apply, rest_seconds=REST_SECONDS).start()
    await Consumer(
        service, ratings.CONSUMER, RATING_CHANGES, ratings.apply, rest_seconds=REST_SECONDS
    ).start()
    service.every(_FOLD_SECONDS, partial(counters.fold_in_a_lull, db))
    service.every(_TIDY_SECONDS, partial(counters.expire, db))

    refused = refused_words.Refusals(db)
    await service.bus.listen(REFUSED_ATTEMPTS, refused.hear, queue=service.name)
    service.every(_TIDY_SECONDS, refused.store_and_rest, or_when=refused.heard)
    service.every(_TIDY_SECONDS, partial(refused_words.trim, db))
    service.on_stop.push_async_callback(refused.store)

    await service.answer(SearchMatches, partial(search.search, db))
    await service.answer(GetRecord, partial(records.record, db))
    await service.answer(FindFarming, partial(farming.find, db))
    await service.answer(GetOverview, partial(overview, service))
    await service.answer(ReadExport, partial(exports.read, db))
    await service.answer(ReadFeed, partial(live_feed.read, service))
