"""Wires the bot service."""

from functools import partial

from qorgan_bot import store
from qorgan_bot.handlers import Reviews
from qorgan_bot.mind import Mind
from qorgan_bot.turns import Turns
from qorgan_contracts.matches import BOT_ENTRIES
from qorgan_contracts.review import MeasureAgreement, ReviewMatch
from qorgan_runtime.courier import Courier
from qorgan_runtime.lexicon import LiveLexicon
from qorgan_runtime.service import Service

_SWEEP_SECONDS = 2
_TRIM_SECONDS = 3600


async def wire(service: Service) -> None:
    mind = Mind()
    await LiveLexicon(service, mind.learn).start()
    service.spawn(mind.searcher.run())
    courier = Courier(service)
    await courier.start()

    turns = Turns(service, courier, mind)
    await service.bus.subscribe(BOT_ENTRIES, turns.hear, service.name)
    service.every(_SWEEP_SECONDS, turns.sweep)

    reviews = Reviews(service, mind)
    await service.answer(ReviewMatch, reviews.review)
    await service.answer(MeasureAgreement, reviews.agreement)
    service.every(_TRIM_SECONDS, partial(store.trim, service.db))
