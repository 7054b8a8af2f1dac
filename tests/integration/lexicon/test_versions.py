import asyncio

import pytest

from qorgan_contracts.lexicon import Standing
from qorgan_contracts.lexicon_admin import RevertImport, ShowWord, Wording
from qorgan_contracts.problems import Problem
from qorgan_lexicon import imports, shipped
from qorgan_lexicon.entries import Entry, Sense
from qorgan_runtime.lexicon import LiveLexicon, lexicon_at
from tests.support.waiting import eventually


def nouns(*words):
    return {word: Entry(word, ("noun",), (Sense(f"a {len(word)}-letter word", "en"),)) for word in words}


async def test_the_first_version_is_the_shipped_lexicon_and_a_restart_reads_no_rows(lexicon, monkeypatch):
    assert (await lexicon_at(lexicon.db, 1)).standings == shipped.shipped_lexicon().standings
    monkeypatch.delattr(shipped, "rows")
    await imports.load_shipped(lexicon.db)
    assert await lexicon.version() == 1


async def test_an_upgrade_never_undoes_a_decision(lexicon, monkeypatch):
    wrong = Wording((await lexicon.look_up("кітап")).meanings[0].text)
    await lexicon.edit("кітап", remove_meanings=[wrong])
    await lexicon.edit("қала", retired=True)
    await lexicon.edit("бала", barred=True)
    await lexicon.edit("сторисші", classes=["noun"])
    upgraded = nouns("қала", "бала", "жаңасөз") | {
        "кітап": Entry("кітап", ("noun",), (Sense(wrong.text, "kk"),))
    }
    monkeypatch.setattr(shipped, "shipped_entries", lambda: upgraded)
    monkeypatch.setattr(shipped, "digest", lambda: "upgraded")
    await asyncio.gather(imports.load_shipped(lexicon.db), imports.load_shipped(lexicon.db))

    assert await lexicon.version() == 6
    now = await lexicon_at(lexicon.db, 6)
    assert now.words() == ["бала", "жаңасөз", "кітап", "сторисші"]
    assert now.words(being=Standing.OFFENSIVE) == ["бала"]
    assert (await lexicon.look_up("кітап")).meanings == []


async def test_any_version_says_whether_a_word_played_and_who_changed_that(lexicon):
    await lexicon.edit("қала", retired=True)
    await lexicon.edit("қала", retired=True)
    await lexicon.edit("бала", common=False)
    await lexicon.edit("қала", retired=False)
    records = [await lexicon.ask(ShowWord("қала", version)) for version in (1, 2, 3, 4)]
    assert [record.playable for record in records] == [True, False, False, True]
    last = records[2].history[0]
    assert (last.version, last.author, last.reason, last.summary) == (2, "editor", "a test", "қала: retired")
    with pytest.raises(Problem, match="latest version"):
        await lexicon.ask(ShowWord("қала", 5))


async def test_scenario_29_a_barred_word_leaves_every_replicas_bot_words_and_still_plays(lexicon, tester):
    live = LiveLexicon(tester)
    await live.start()
    assert "қала" in live.current.words(being=Standing.COMMON, but_not=Standing.OFFENSIVE)
    await lexicon.edit("қала", barred=True)
    await eventually(lambda: live.current.version == 2)
    assert live.current.standings["қала"] == Standing.KNOWN | Standing.PLAYABLE | Standing.OFFENSIVE


async def test_edits_at_once_all_count(lexicon, start):
    await start("lexicon")
    await asyncio.gather(*(lexicon.edit("қала", add_meanings=[Wording(f"мағына {n}")]) for n in range(8)))
    assert sum(not meaning.model_written for meaning in (await lexicon.look_up("қала")).meanings) == 8
    assert await lexicon.version() == 9


async def test_meanings_name_their_source_and_the_model_written_come_last(lexicon):
    await lexicon.add(nouns("қала"))
    word = (await lexicon.edit("қала", add_meanings=[Wording("Шаһар")])).entry
    assert [(m.source, m.translation) for m in word.meanings[:5]] == [
        ("Qorgan әкімшісі", False),
        ("Сөздік", True),
        ("Qorgan: тілдік модель жазған", False),
        ("Qorgan: написано языковой моделью", True),
        ("Qorgan: model-written", True),
    ]


async def test_a_look_up_shows_the_dictionary_spelling(lexicon):
    await lexicon.edit("Флёрдоранж", classes=["noun"])
    word = await lexicon.look_up("флердоранж")
    assert (word.word, word.folded, word.playable) == ("флёрдоранж", "флердоранж", True)


async def test_an_import_can_be_tried_repeated_and_reverted(lexicon):
    words = nouns("сторисші", "қала")
    before = await lexicon.look_up("қала")
    _, tried = await lexicon.add(words, dry_run=True)
    assert (tried.gained, await lexicon.version(), await lexicon.look_up("қала")) == (1, 1, before)

    id, _ = await lexicon.add(words)
    assert await lexicon.add(words) == (id, None)
    assert (await lexicon.look_up("сторисші")).playable

    for _ in range(2):
        assert (await lexicon.ask(RevertImport("editor", id, "a test"))).reverted_in == 3
    assert await lexicon.look_up("қала") == before
    assert (await lexicon_at(lexicon.db, 3)).words() == (await lexicon_at(lexicon.db, 1)).words()


async def test_imports_of_one_source_add_up_unless_one_replaces_the_rest(lexicon):
    await lexicon.add(nouns("сторисші"))
    assert (await lexicon.add(nouns("хайпшыл")))[1].lost == 0
    _, published = await lexicon.add(nouns("хайпшыл", "лайкшыл"), replace=True)
    assert (published.gained, published.lost) == (1, 1)


async def test_an_import_brings_back_neither_a_retired_word_nor_by_meanings_a_verb(lexicon):
    await lexicon.edit("қала", retired=True)
    _, published = await lexicon.add(nouns("қала") | {"бару": Entry("бару", (), (Sense("going", "en"),))})
    assert published.gained == 0


async def test_an_import_that_fails_at_its_last_step_leaves_nothing(lexicon):
    await lexicon.db.execute("ALTER TABLE lexicon.imports ADD CHECK (id = 0)")
    with pytest.raises(Exception, match="check constraint"):
        await lexicon.add(nouns("сторисші"))
    assert await lexicon.version() == 1
    assert (await lexicon.ask(ShowWord("сторисші"))).entry is None
