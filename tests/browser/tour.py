"""A walk through every screen and dialog, for the accessibility test and for pictures."""

from playwright.async_api import expect

from tests.browser.game import dialog, press, spell, status
from tests.support.play import by_seat, take_turn
from tests.support.waiting import eventually


async def tour(game, see, turn_seconds=599, **options):
    """Calls `await see(name, page)` at each stop."""
    player, rival = await game.account("Ойыншы"), await game.account("Қарсылас")
    page = await game.page(**options)

    async def stop(name, sign):
        await expect(page.locator(sign).first).to_be_visible()
        await see(name, page)

    async def open_screen(path, name, sign):
        await page.goto(game.url + path)
        await stop(name, sign)

    await stop("home", ".lobby")
    await open_screen("/rules", "rules", ".examples")
    await open_screen("/queue", "sign-in", ".notice")
    await open_screen("/history", "empty", ".empty")
    await open_screen("/match/none", "missing", ".notice")
    await open_screen(f"/invite/{(await rival.invite(90, player.player.id)).code}", "invited", ".notice")
    await open_screen(f"/queue#token={player.token}", "queue", ".turning")

    match = await rival.rated_match(0.1)
    seats = by_seat(match, player, rival)
    for _ in range(2):
        match = await take_turn(match, seats[match.to_move], game.words)
    await rival.resign(match)
    await stop("result", ".result:has-text('(+')")
    await press(page, "Шағым жіберу")
    await stop("report", "dialog textarea")
    await press(page, "Жабу")
    await press(page, "Ойынмен бөлісу")
    await stop("share", "dialog input")

    table = await game.table(player, rival, turn_seconds=turn_seconds)
    for turn, word in enumerate(["қас", "шаңғы", "сөз", "дәм", "қала", "темір"]):
        await table.play(turn, word)
    await open_screen("/", "lobby", ".rows")
    await page.get_by_role("button", name="Доспен ойнау").click()
    await stop("friend", "dialog form")
    await dialog(page).locator(".primary").click()
    await stop("link", ".notice input")

    await page.goto(f"{game.url}/match/{table.id}")
    await expect(status(page)).to_contain_text("Сіздің кезегіңіз")
    await stop("turn", ".playing")
    await spell(page, "өрнек")
    await stop("match", ".selected")
    await press(page, "қала")
    await stop("meaning", ".meanings")
    await press(page, "Жабу")
    await press(page, "Соңғы әріпті өшіру")
    await spell(page, "ң")
    await press(page, "Жүріс жасау")
    await stop("refused", "dialog .pair")
    await press(page, "Сөзді ұсыну")
    await stop("suggest", "dialog textarea")
    await press(dialog(page), "Жіберу")
    await table.play(6, "өрнек")
    await table.pass_turn(7)
    await stop("warning", ".status.warning")
    await press(page, "Өткізу")
    await stop("pass", "dialog .danger")
    await press(page, "Бас тарту")
    await table.resign(1)
    await press(page, "Ең жақсы сөздерді көру")
    await expect(page.locator(".verdict")).to_be_visible()
    await page.get_by_role("slider").fill("6")
    await stop("review", ".verdict")

    async def both_are_listed():
        return len((await player.history(player.player.id)).matches) == 2

    await eventually(both_are_listed)
    await open_screen("/history", "history", ".rows")
    await open_screen("/leaderboard", "leaderboard", ".rows")
    await open_screen(f"/player/{rival.player.id}", "profile", ".chart")
    await open_screen("/settings", "settings", ".switch")
