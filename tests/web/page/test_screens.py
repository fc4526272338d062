import re

import pytest

from tests.web.page.layout import SIZES, faults_on

expect = pytest.importorskip("playwright.sync_api").expect

SLEEP = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_page_that_slept_through_a_win_and_a_rematch_is_told_of_both(open_page, start, play, caught_up):
    start("lcr", "roll 5 5 5")
    caught_up(page := open_page())
    page.evaluate(SLEEP, True)
    play("roll 5 5 5")
    start("lcr")
    page.evaluate(SLEEP, False)
    expect(page.locator("dialog .missed b")).to_contain_text(["Cy won", "Now on the table"])


def test_a_page_that_slept_lists_the_transfers_that_it_missed(open_page, start, play, caught_up):
    start("lcr", "roll 5 1 1")
    page = open_page()
    caught_up(page)
    page.evaluate(SLEEP, True)
    play("roll 4 1 1", "roll 1 1 5", "roll 6 1", "roll 4 1")
    page.evaluate(SLEEP, False)
    missed = ["Bo gives 1 chip to Cy", "Ann gives 1 chip to Cy", "Cy puts 1 chip", "Bo gives 1 chip to Cy"]
    expect(page.locator("dialog .events p")).to_contain_text(missed)
    expect(page.locator("dialog .events p")).to_have_count(4)


def test_a_page_says_when_it_is_offline_and_catches_up(open_page, start, play, caught_up, errors):
    start("lcr")
    page = open_page()
    caught_up(page)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    play("roll 5 5 1")
    page.context.set_offline(False)
    expect(page.locator(".pot b")).to_have_text("2")
    expect(page.locator("#offline")).to_be_hidden()
    errors[:] = [error for error in errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_a_tablet_without_a_wake_lock_is_advised_once(open_page, start, caught_up):
    start("lcr")
    page = open_page(has_touch=True)
    expect(page.locator("#toast")).to_contain_text("auto-lock")
    page.reload()
    page.wait_for_selector(".pad")
    expect(page.locator("#toast")).to_be_hidden()


def test_a_wake_lock_is_held_while_a_game_is_on(open_page, services, start, caught_up):
    wake_lock = """navigator.wakeLock = {
        request: async () => (window.awake = true, { release: () => (awake = false) }),
    }"""
    start("lcr")
    page = open_page(script=wake_lock)
    caught_up(page)
    assert page.evaluate("awake")
    services.table.end(services.table.version)
    caught_up(page)
    assert not page.evaluate("awake")


def test_the_tv_follows_without_controls(open_page, start):
    page = open_page("/tv")
    expect(page.locator("#waiting")).to_be_visible()
    start("lcr", "roll 4 1 1")
    expect(page.locator("#calls")).to_contain_text("Ann gives 1 chip to Bo")
    buttons = page.locator("button:visible").all()
    assert [button.get_attribute("id") for button in buttons] == ["sound", "voice"]
    page.get_by_label("Back", exact=True).click()
    expect(page.locator(".pad")).to_be_visible()


def test_chances_are_labelled_until_they_are_hidden(open_page, start):
    start("lcr")
    page = open_page(chances=True)
    expect(page.locator(".chance")).to_have_text([re.compile(r"\d+% to win")] * 3, timeout=120_000)
    page.click("#menu")
    page.click("text=Chances of winning")
    expect(page.locator(".chance")).to_have_text([""] * 3)


def test_a_transcript_is_imported_and_stepped_through(open_page):
    page = open_page("/history")
    transcript = "game Gris\r\nplayers Åsa, Bo\r\nroll 6\r\nstop".encode("cp1252")
    page.set_input_files("#transcript", {"name": "gris.txt", "mimeType": "text/plain", "buffer": transcript})
    expect(page.locator("[data-seat=Åsa] .score")).to_have_text("0")
    page.click("#next")
    page.click("#next")
    expect(page.locator("[data-seat=Åsa] .score")).to_have_text("6")
    expect(page.locator("#next")).to_be_disabled()


@pytest.mark.parametrize("size", [SIZES[0], SIZES[2]], ids=["tablet", "phone"])
def test_each_kind_of_screen_is_accessible(open_page, start, caught_up, size):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page = open_page(viewport=size)
    found = []

    def check(screen):
        violations = axe.run(page).response["violations"]
        found.extend(f"{screen}: {one['id']} at {one['nodes'][0]['target']}" for one in violations)
        found.extend(f"{screen}: {fault}" for fault in faults_on(page))

    page.wait_for_selector(".box")
    check("library")
    page.click("[data-game=pig]")
    check("set-up")
    for game, *moves in [
        ["yatzy", "roll 1 2 2 5 5"],
        ["martinetti", "roll 1 2 6"],
        ["just-the-dice", "roll 3 3"],
        ["fortuna", "bet 2 on 3"],
        ["one-to-twenty", "roll 1 2 3"],
        ["farkle", "roll 1 2 3 4 4 4"],
        ["lcr", "roll 5 5 5", "roll 5 5 5"],
        ["lcr", "roll 4 5 6"],
    ]:
        start(game, *moves)
        caught_up(page)
        check(game)
    for opener, screen in [("text=All moves", ".mendable"), ("#rules", ".rules"), ("#menu", ".menu")]:
        page.click(opener)
        page.wait_for_selector(f"dialog {screen}")
        check(screen)
        page.keyboard.press("Escape")
    for path in ("history", "history/7"):
        page.goto(re.sub("(?<=[0-9]/).*", path, page.url))
        check(path)
    assert not found, "\n".join(found)


def test_the_language_follows_the_browser_until_it_is_switched(open_page, start):
    start("lcr", "roll 5 1 1")
    page = open_page(locale="sv-SE")
    expect(page.locator("#turn p")).to_have_text("Kasta 3 tärningar")
    expect(page.locator(".pot")).to_contain_text("Pott")
    page.click("#menu")
    page.click("text=Norsk")
    expect(page.locator("#calls")).to_contain_text("Ann legger 1 sjetong i potten")
    page.click("#menu")
    page.click("text=Et annet spill")
    expect(page.locator("[data-game=pig]")).to_contain_text("1 terning ·")
    expect(page.locator("[data-game=lcr]")).to_contain_text("3 terninger ·")
