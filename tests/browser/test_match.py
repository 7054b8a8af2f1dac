"""The match screen, on a known board:

қ а л а р
с ө з т е
м і н б о
ы к у ш д
ж а ә ң ғ
"""

import asyncio
import json
import re
from functools import partial

from playwright.async_api import expect

from tests.browser.game import cell, dialog, pass_turn, press, spell, status, tap
from tests.support.waiting import eventually


def word(page):
    return page.locator(".word")


async def test_a_word_is_built_by_tapping_or_typing_and_its_score_is_previewed(game):
    table, page = await game.seated()
    await tap(page, 0, 21, 2, 1, 21)
    await expect(word(page)).to_have_text("қала")
    await expect(cell(page, 21)).to_have_accessible_name("А, бос, сөздің 2-әрпі")
    await expect(status(page)).to_contain_text("бір рет қана")
    await expect(page.locator(".side.home .preview")).to_contain_text("4")
    await tap(page, 1)
    await press(page, "Соңғы әріпті өшіру")
    await press(page, "Жүріс жасау")
    await expect(status(page)).to_contain_text("кемінде 3 әріп")
    await expect(word(page)).to_have_text("қа")
    await press(page, "Тазалау")
    await expect(word(page)).to_be_empty()

    for key in "ҚасЁ":
        await page.locator("body").dispatch_event("keydown", {"key": key})
    await expect(word(page)).to_have_text("қасе")
    await page.keyboard.press("Backspace")
    await page.keyboard.press("Enter")
    await expect(status(page)).to_contain_text("Қарсыластың кезегі")
    await expect(word(page)).to_be_empty()
    assert (await table.state()).words == ["қас"]

    await cell(page, 0).focus()
    for key in ("ArrowDown", "ArrowRight", "Space"):
        await page.keyboard.press(key)
    await expect(word(page)).to_have_text("ө")


async def test_the_opponents_protected_cell_has_a_double_border_and_cannot_be_selected(game):
    table, page = await game.seated(turn_seconds=90)
    for turn, played in enumerate(["дән", "қас", "темір", "сөз"]):
        await table.play(turn, played)
    await expect(status(page)).to_contain_text("Екінші: СӨЗ")
    await expect(cell(page, 7)).to_have_accessible_name("З, Екінші, сөздің 3-әрпі")
    assert await cell(page, 0).evaluate("cell => getComputedStyle(cell, '::after').borderStyle") == "double"
    await tap(page, 0)
    await expect(status(page)).to_contain_text("қорғалған әрпі")
    await expect(word(page)).to_be_empty()
    assert await page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [360, 640]

    await spell(page, "сан")
    await press(page, "Жүріс жасау")
    await expect(cell(page, 0)).to_have_accessible_name("Қ, Екінші")


async def test_a_meaning_shows_its_sources_and_can_be_reported(game):
    table, page = await game.seated(turn_seconds=90)
    await table.play(0, "қала")
    await press(page, "қала")
    meanings = (await game.anyone.look_up("қала")).meanings
    assert meanings
    for meaning in meanings:
        await expect(dialog(page).get_by_role("listitem").filter(has_text=meaning.text)).to_contain_text(
            meaning.source
        )
    clock = page.get_by_role("timer")
    await expect(clock).not_to_have_text(await clock.inner_text())
    await press(page, "Мағынасы қате ме?")
    await press(dialog(page), "Жіберу")
    await expect(page.get_by_role("alert")).to_contain_text("Әкімші қарап шығады")


async def test_a_refused_word_stays_selected_and_can_be_suggested(game):
    _, page = await game.seated()
    await spell(page, "бару")
    await press(page, "Жүріс жасау")
    await expect(dialog(page)).to_contain_text("Сөздікте: етістік")
    await press(page, "Түсінікті")
    await expect(word(page)).to_have_text("бару")

    await press(page, "Тазалау")
    await spell(page, "ңғәж")
    await press(page, "Жүріс жасау")
    await expect(dialog(page)).to_contain_text("сөздікте жоқ")
    await press(page, "Сөзді ұсыну")
    await dialog(page).get_by_role("textbox").fill("сынақ")
    await press(dialog(page), "Жіберу")
    await expect(page.get_by_role("alert")).to_contain_text("Ұсынысыңызды әкімші тексереді")
    await expect(word(page)).to_have_text("ңғәж")
    await page.goto(f"{game.url}/settings")
    await expect(page.locator(".row", has_text="ңғәж")).to_contain_text("тексерілуде")


async def test_scenario_7_a_reload_keeps_the_word_and_the_deadline_whatever_the_devices_clock(game):
    table, page = await game.seated(turn_seconds=600)
    await spell(page, "қала")
    await page.clock.set_system_time("2001-01-01T00:00:00Z")
    await page.reload()
    await expect(word(page)).to_have_text("қала")
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^9:[0-5]\d$"))
    await press(page, "Жүріс жасау")
    await expect(status(page)).to_contain_text("Қарсыластың кезегі")
    assert (await table.state()).words == ["қала"]


async def test_a_move_lost_with_its_connection_is_resent_under_the_same_id(game):
    table, page = await game.seated()
    plays, link = [], {"up": True}

    async def relay(socket):
        if not link["up"]:
            await socket.close()
            return
        server = socket.connect_to_server()

        async def forward(message):
            if (frame := json.loads(message))["type"] == "play":
                plays.append(frame["id"])
                link["up"] = len(plays) > 1
            if link["up"]:
                server.send(message)
            else:
                await socket.close()

        socket.on_message(forward)

    await page.route_web_socket("**/ws", relay)
    await page.reload()
    await spell(page, "қала")
    await press(page, "Жүріс жасау")
    await expect(page.locator("#connection")).to_contain_text("Байланыс үзілді")
    await page.reload()
    await expect(status(page)).to_contain_text("Жүріс жіберіліп жатыр")
    await expect(page.locator("#connection")).to_contain_text("Байланыс үзілді")

    link["up"] = True
    await expect(status(page)).to_contain_text("Қарсыластың кезегі")
    await expect(page.locator("#connection")).to_be_empty()
    assert plays == [(await table.entries())[1].id] * 2

    await page.context.set_offline(True)
    await expect(page.locator("#connection")).to_contain_text("Байланыс үзілді")
    await table.play(1, "темір")
    await page.context.set_offline(False)
    await expect(status(page)).to_contain_text("Екінші: ТЕМІР")


async def test_a_third_timeout_loses_after_a_warning(game):
    idler, opponent = await game.account("Бірінші"), await game.account("Екінші")
    page = await game.page(idler)
    await expect(page.locator(".lobby")).to_be_visible()
    table = await game.table(idler, opponent, turn_seconds=2)

    async def answer_each_timeout():
        await eventually(partial(is_turn, table, 1))
        await table.play(1, "темір")
        await eventually(partial(is_turn, table, 3))
        await table.play(3, "қала")

    async def see_the_warning():
        await page.goto(f"{game.url}/match/{table.id}")
        await expect(status(page)).to_contain_text("Уақытты тағы өткізіп алсаңыз, жеңілесіз")

    await asyncio.gather(answer_each_timeout(), see_the_warning())
    await expect(page.locator(".result")).to_contain_text("Бірінші уақытты қатарынан үш рет өткізіп алды")
    await expect(page.locator(".caption")).to_contain_text("Сіз: уақыт бітті")


async def is_turn(table, turn):
    return (await table.state()).turn >= turn


async def test_a_pass_that_would_end_the_match_is_warned_of(game):
    table, page = await game.seated()
    await table.play(0, "дән")
    await table.pass_turn(1)
    await expect(status(page)).to_contain_text("Сіз де жүріс өткізсеңіз, ойын аяқталады")
    await pass_turn(page)
    await expect(page.locator(".result")).to_contain_text("Сіз жеңдіңіз!")
    await expect(page.locator(".result")).to_contain_text("қатарынан жүріс өткізді")
    await press(page, "Шағым жіберу")
    await page.get_by_label("Сөзім өтпеді").check()
    await press(dialog(page), "Жіберу")
    await expect(page.get_by_role("alert")).to_contain_text("Әкімші қарап шығады")
