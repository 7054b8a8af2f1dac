import pytest

from qorgan_contracts.lexicon import LEXICON_CHANGES, LookUp
from qorgan_contracts.lexicon_admin import EditWord, WordEdit
from qorgan_lexicon import imports
from qorgan_runtime import feeds


@pytest.fixture
async def lexicon(start):
    """A running lexicon service, with short ways to ask it."""
    service = await start("lexicon")

    async def add(entries, source="Сөздік", *, replace=False, dry_run=False):
        dictionary = imports.Dictionary(source, "words.csv", entries)
        added = await imports.add(
            service.db, dictionary, "editor", "a test", lambda _: None, replace=replace, dry_run=dry_run
        )
        await feeds.wake(service.bus, LEXICON_CHANGES)
        return added

    service.ask = service.bus.ask
    service.look_up = lambda word: service.ask(LookUp(word))
    service.edit = lambda word, **edit: service.ask(EditWord("editor", word, WordEdit("a test", **edit)))
    service.version = lambda: feeds.head(service.db, LEXICON_CHANGES)
    service.add = add
    return service
