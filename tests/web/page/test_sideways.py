"""A phone that lies on its side shows the turn, the dice and the move at once."""

import pytest

from tests.web.page.layout import SIDEWAYS

expect = pytest.importorskip("playwright.sync_api").expect


def test_stop_is_in_view_and_the_dice_stay_while_the_rest_scrolls(open_page, start, caught_up):
    start("pig", "roll 4")
    caught_up(page := open_page(viewport=SIDEWAYS))
    expect(page.locator("[data-verb=stop]")).to_be_in_viewport(ratio=0.99)
    page.evaluate("scrollTo(0, 9999)")
    assert page.evaluate("scrollY") > 0
    for part in ("#turn", "#hand", "#undo"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_names_stay_while_the_last_box_is_picked(open_page, start, caught_up):
    start("yatzy", "roll 6 6 6 6 6")
    caught_up(page := open_page(viewport=SIDEWAYS))
    (box := page.get_by_role("button", name="Yatzy 50")).focus()
    for part in ("#hand .in-hand", "th[data-seat=Bo]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    box.click()
    expect(page.locator("th[aria-current]")).to_have_text("Bo")


def test_the_menu_stays_in_the_bar_while_offline_with_large_text(open_page, start, caught_up):
    start("yatzy")
    caught_up(page := open_page(viewport={"width": 667, "height": 320}))
    page.evaluate("document.documentElement.classList.add('large-text')")
    page.evaluate("document.querySelectorAll('.bar .badge').forEach(badge => (badge.hidden = false))")
    for part in ("#menu", "#offline", "#round", "#simulated"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
