import asyncio
import unicodedata

import pytest

from qorgan_client import Client
from qorgan_client.socket import Socket
from qorgan_contracts.frames import Ping, Pong
from qorgan_contracts.lexicon import SuggestionDecided
from qorgan_contracts.lexicon_admin import WordEdit
from qorgan_contracts.players import AddOperator
from qorgan_contracts.problems import Problem
from qorgan_contracts.suggestions import Approval
from qorgan_gateway.routes.suggestions import SUGGESTIONS


@pytest.fixture
async def url(lexicon, start):
    await start("players")
    return (await start("gateway", rate_limits="on")).url


@pytest.fixture
async def admin(lexicon, url):
    async with Client(url, await lexicon.ask(AddOperator("editor", None, "tests"))) as client:
        yield client


async def code_of(call):
    with pytest.raises(Problem) as raised:
        await call
    return raised.value.code


async def test_scenario_27_a_word_is_the_same_however_it_is_typed(url, guest, admin):
    player = await guest(url)
    for typed, word in [
        (unicodedata.normalize("NFD", "айна"), "айна"),
        ("АЙНА", "айна"),
        ("кiтап", "кітап"),
        ("cөз", "сөз"),
        ("гауhар", "гауһар"),
        ("əке", "әке"),
    ]:
        assert (await player.look_up(typed)).word == word
        assert (await player.suggest(typed)).status == "playable"

    spellings = ["сәйкіһ", "СӘЙКІҺ", unicodedata.normalize("NFD", "сәйкіһ"), "cəйкih"]
    assert len({(await player.suggest(typed)).id for typed in spellings}) == 1
    for typed in spellings:
        await admin.edit_word(typed, WordEdit("a test", ["noun"]))
    assert [word.word for word in await admin.find_words("сәйкі")] == ["сәйкіһ"]
    assert await code_of(player.look_up("сәикіһ")) == "unknown_word"


async def test_those_who_asked_are_told(url, guest, admin):
    player = await guest(url)
    socket = await Socket.connect(url, player.token)
    await socket.send(Ping())
    await socket.next(Pong)
    first, second = await player.suggest("ңғә"), await player.suggest("ғәң")
    assert (await admin.suggestion_queue(kind="word")).total == 2
    await admin.approve_suggestion(first.id, Approval(["noun"]))
    await admin.reject_suggestion(second.id, "Сөздікте жоқ")
    async with asyncio.timeout(30):
        told = [await socket.next(SuggestionDecided) for _ in range(2)]
    await socket.close()
    assert [(notice.word, notice.approved) for notice in told] == [("ңғә", True), ("ғәң", False)]
    assert (await player.own_suggestions())[0].reason == "Сөздікте жоқ"
    assert (await admin.lexicon_versions())[0].author == "editor"
    assert (await admin.word_record("ңғә", version=1)).playable is False
    assert (await admin.lexicon_summary()).version == 2


async def test_bad_requests_get_a_clear_refusal(url, guest, admin):
    player = await guest(url)
    assert await code_of(player.suggest("two words")) == "not_a_word"
    assert await code_of(player.suggest("ңғ")) == "too_short"
    assert await code_of(player.look_up("қ" * 2000)) == "unknown_word"
    assert await code_of(player.report_meaning("ңғә")) == "unknown_word"
    assert await code_of(player.edit_word("қала", WordEdit("a test", retired=True))) == "forbidden"
    assert await code_of(admin.edit_word("қала", WordEdit(" ", retired=True))) == "invalid_request"
    assert await code_of(admin.edit_word("ңғә", WordEdit("a test", barred=True))) == "unknown_word"
    assert await code_of(admin.revert_import(7, "a test")) == "not_found"
    assert await admin.lexicon_imports() == []

    eager = await guest(url)
    for _ in range(SUGGESTIONS.burst):
        await eager.suggest("ңғә")
    assert await code_of(eager.suggest("ңғә")) == "rate_limited"
