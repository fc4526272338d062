from pathlib import Path

import pytest
from babel.support import Translations

from companion.resources import TRANSLATIONS
from tests.web.page.layout import SIZES, TV, faults_on, resize
from tests.web.page.safari14 import age

expect = pytest.importorskip("playwright.sync_api").expect

BOXES = """selector => [...document.querySelectorAll(selector)].flatMap((thing) => {
    const { x, y, width, height } = thing.getBoundingClientRect();
    return [x, y, width, height];
})"""
LANDMARKS = "#turn :is(h2, p), #stage, .seat, .seat .name, .pot, .field, td, #controls button"


@pytest.fixture
def open_old_page(open_page):
    def open_old_page(**settings):
        age(page := open_page(None, **settings))
        page.goto(open_page.address)
        return page

    return open_old_page


def test_safari_14_plays_a_game_to_its_end(open_old_page, services):
    page = open_old_page()
    page.click("[data-game=lcr]")
    assert faults_on(page) == []
    page.click("text=Start the game")
    page.click(".key[data-face='5']")
    page.get_by_label("Erase").click()
    expect(page.locator(".slot .blank")).to_have_count(3)
    page.evaluate(Path(__file__).with_name("player.js").read_text(), 7919)
    expect(page.locator("#turn h2")).to_contain_text(services.table.match.outcome.winners[0].name)
    expect(page.locator("#too-old")).to_be_hidden()


def test_safari_14_lays_the_table_out_as_a_new_browser_does(open_page, open_old_page, start, caught_up):
    new, old = open_page(), open_old_page()
    for game, *moves in [["lcr", "roll 5 5 1"], ["fortuna", "bet 2 on 3"], ["yatzy", "roll 1 2 2 5 5"]]:
        start(game, *moves)
        for size in SIZES:
            for page in (new, old):
                resize(page, size)
                caught_up(page)
                page.wait_for_selector("#controls button")
                page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
            assert old.evaluate(BOXES, LANDMARKS) == pytest.approx(new.evaluate(BOXES, LANDMARKS), abs=2)


def test_safari_14_has_dialogs_that_are_modal(open_old_page, services, start, caught_up):
    start("pig", "roll 5")
    caught_up(page := open_old_page(viewport=TV))
    page.wait_for_selector(".pad")
    dialogs = page.get_by_role("dialog")

    page.click("#menu")
    page.locator("#undo").focus()
    expect(dialogs.get_by_label("Close")).to_be_focused()
    page.click("#undo", force=True)  # It lands beside the dialog.
    expect(dialogs).to_have_count(0)
    expect(page.locator("#menu")).to_be_focused()
    assert len(services.table.match.moves) == 1

    page.click("text=All moves")
    dialogs.locator(".die-button").click()
    expect(dialogs).to_have_count(2)
    page.keyboard.press("Escape")
    expect(dialogs).to_have_accessible_name("All moves")
    page.keyboard.press("Escape")

    page.click("#menu")
    page.click("text=End the game now")
    dialogs.get_by_role("button", name="End the game").click()
    page.wait_for_selector(".standings")
    expect(page.locator("dialog, .backdrop")).to_have_count(0)


def test_a_request_that_gets_no_answer_is_given_up(open_old_page):
    page = open_old_page()
    page.route("**/silence", lambda route: None)
    page.evaluate("import('/static/js/requests.js').then(({ ask }) => void ask('/silence', null, 1))")
    expect(page.locator("#toast")).to_contain_text("No answer")


@pytest.mark.parametrize(("path", "language"), [("/", "en"), ("/history", "sv")])
def test_an_older_browser_is_told_so_though_it_runs_no_module(open_page, path, language):
    page = open_page(path, locale=language)
    expect(page.locator("#too-old")).to_be_hidden()
    page.add_init_script("delete Element.prototype.replaceChildren")
    modules = page.eval_on_selector_all("[type=module]", "scripts => scripts.map(({ src }) => src)")
    page.route(
        lambda address: address in modules, lambda route: route.fulfill(content_type="text/javascript")
    )
    page.reload()
    words = Translations.load(TRANSLATIONS, [language])
    expect(page.get_by_text(words.gettext("This browser is too old for Dice Companion"))).to_be_in_viewport()
    assert page.evaluate("document.elementFromPoint(9, 9).id") == "too-old"
