"""Wires the lexicon service."""

from functools import partial

from qorgan_contracts import lexicon_admin as admin
from qorgan_contracts import suggestions as asked
from qorgan_contracts.lexicon import LEXICON_CHANGES, LookUp
from qorgan_contracts.matches import ENDINGS, REFUSED_ATTEMPTS
from qorgan_lexicon import imports, signals, store, suggestions
from qorgan_lexicon.handlers import Handlers
from qorgan_runtime import feeds
from qorgan_runtime.consumer import Consumer
from qorgan_runtime.service import Service

EXPIRE_SECONDS = 600


async def wire(service: Service) -> None:
    db, bus, handlers = service.db, service.bus, Handlers(service)
    await imports.load_shipped(db)
    await feeds.wake(bus, LEXICON_CHANGES)

    await service.answer(LookUp, handlers.look_up)
    await service.answer(asked.Suggest, handlers.suggest)
    await service.answer(asked.ReportMeaning, partial(suggestions.report_meaning, db))
    await service.answer(asked.ListOwnSuggestions, handlers.own_suggestions)
    await service.answer(asked.ListSuggestions, partial(suggestions.queue, db))
    await service.answer(asked.Approve, handlers.decide)
    await service.answer(asked.Reject, handlers.decide)
    await service.answer(admin.Summarise, lambda _: store.summary(db))
    await service.answer(admin.FindWords, handlers.find_words)
    await service.answer(admin.ShowWord, handlers.show_word)
    await service.answer(admin.EditWord, handlers.edit_word)
    await service.answer(admin.ListVersions, handlers.versions)
    await service.answer(admin.ListImports, handlers.imports)
    await service.answer(admin.RevertImport, handlers.revert)

    await bus.listen(REFUSED_ATTEMPTS, partial(signals.note_refusals, db), queue=service.name)
    await Consumer(service, "lexicon.plays", ENDINGS, signals.note_plays, rest_seconds=1).start()
    await Consumer(service, "lexicon.wishes", LEXICON_CHANGES, partial(signals.close_fulfilled, bus)).start()
    service.every(EXPIRE_SECONDS, partial(signals.expire, db))
