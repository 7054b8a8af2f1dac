import pytest

from qorgan_contracts.lexicon_admin import EditWord, WordEdit


@pytest.fixture
def edit_word(start, tester):
    """`await edit_word("қала", barred=True)`, as an operator would."""
    started = []

    async def edit(word, **changes):
        if not started:
            started.append(await start("lexicon"))
        await tester.bus.ask(EditWord(word=word, edit=WordEdit("a test", **changes), operator="tester"))

    return edit
