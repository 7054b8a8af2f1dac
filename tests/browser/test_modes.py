"""Each way into a match, played through the page."""

from playwright.async_api import expect

from tests.browser.game import dialog, leave, press, status


async def test_a_guest_plays_a_bot_to_the_end_and_anyone_can_replay_it(game):
    page = await game.page()
    await press(page, "Оңай")
    while not (match := await game.take_turn(page)).result:
        pass
    await expect(page.locator(".result")).to_contain_text("Ботпен ойын рейтингті өзгертпейді")
    await press(page, "Алдыңғы жүріс")
    await press(page, "Ойынмен бөлісу")

    stranger = await game.visitors.visit(await dialog(page).get_by_role("textbox").input_value())
    await expect(stranger.locator(".caption")).to_contain_text(f"{match.turn - 1} / {match.turn}")
    await press(stranger, "Соңына")
    await expect(stranger.locator(".score")).to_have_text([str(cells) for cells in match.score])
    await press(stranger, "Ең жақсы сөздерді көру")
    await expect(stranger.locator(".verdict")).to_be_visible()
    missed = next(
        t for t in (await game.anyone.review(match.id)).turns if t.verdict != "best" and t.best.word
    )
    await stranger.get_by_role("slider").fill(str(missed.turn + 1))
    await expect(stranger.locator(".advice .chip")).to_have_text(missed.best.word)
    await press(stranger, "Тақтадан көру")
    await expect(stranger.locator(".score")).to_have_text([str(cells) for cells in missed.best.score])


async def test_two_guests_play_by_link_resume_and_rematch_with_seats_swapped(game):
    host = await game.page()
    await host.get_by_role("button", name="Доспен ойнау").click()
    await host.get_by_label("Уақытсыз").check()
    await press(host, "Сілтеме жасау")
    friend = await game.visitors.visit(await host.get_by_label("Сілтеме").input_value())
    await press(friend, "Қабылдау")
    first = await game.match_on(host)
    assert first.turn_seconds is None
    await expect(status(host)).to_be_visible()
    pages = [host, friend] if "Сіздің" in await status(host).inner_text() else [friend, host]
    await game.take_turn(pages[0])

    await pages[1].goto(game.url)
    await pages[1].get_by_role("link", name="Сіздің кезегіңіз").click()
    await game.take_turn(pages[1])
    await leave(pages[1])
    await expect(pages[0].locator(".result")).to_contain_text("Сіз жеңдіңіз!")
    await expect(pages[1].locator(".result")).to_contain_text("Сіз жеңілдіңіз")

    await press(pages[1], "Қайта матч")
    await press(pages[0], "Қабылдау")
    await expect(status(pages[1])).to_contain_text("Сіздің кезегіңіз")
    await expect(status(pages[0])).to_contain_text("Қарсыластың кезегі")
    assert (await game.match_on(host)).players == first.players[::-1]


async def test_a_rated_match_changes_both_ratings(game):
    accounts = [await game.account("Бірінші"), await game.account("Екінші")]
    pages = {account.player.id: await game.page(account) for account in accounts}
    for page in pages.values():
        await page.get_by_role("link", name="Рейтингтік ойын").click()
    match = await game.match_on(page)
    winner, loser = (pages[player.id] for player in match.players)
    await game.take_turn(winner)
    await leave(loser)
    await expect(winner.locator(".result")).to_contain_text("Рейтинг: 1741 (+241)")
    await expect(loser.locator(".result")).to_contain_text("Рейтинг: 1259 (−241)")
    await winner.goto(f"{game.url}/leaderboard")
    await winner.locator(".row[aria-current]", has_text="1741").click()
    await expect(winner.get_by_role("img", name="Рейтинг графигі: басында 1500, қазір 1741")).to_be_visible()


async def test_a_name_that_is_html_stays_text_from_invitation_to_history(game):
    name = "<img src=x onerror=alert(1)>"
    host, invited = await game.page(await game.account(), "/settings"), await game.account()
    await host.get_by_label("Ойындағы атыңыз").fill(name)
    await press(host, "Сақтау")
    await expect(host.get_by_role("alert")).to_have_text("Сақталды.")
    page = await game.page(invited)

    async def shows_name_in(selector):
        await expect(page.locator(selector, has_text=name)).to_be_visible()
        await expect(page.locator("img")).to_have_count(0)

    await host.goto(f"{game.url}/player/{invited.player.id}")
    await press(host, "Ойынға шақыру")
    await press(dialog(host), "Ойынға шақыру")
    await shows_name_in(".row")
    await page.locator(".row").click()
    await shows_name_in("h1")
    await press(page, "Қабылдау")
    await shows_name_in(".side")
    await leave(host)
    await shows_name_in(".result")
    await page.locator(".side.away a").click()
    await shows_name_in("h1")
    await expect(page).to_have_title(f"{name} · Қорған")
    await page.goto(f"{game.url}/history")
    await shows_name_in(".row")
