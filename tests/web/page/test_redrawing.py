"""A move changes the elements that are on the page. Nothing of the last move may stay with them."""

import re

import pytest

from tests.web.page.test_playing import type_dice

expect = pytest.importorskip("playwright.sync_api").expect

RECORD_LANDINGS = """
window.landings = 0;
addEventListener("transitionend", ({ target }) => (landings += target.matches(".at-work")));
"""


def test_a_move_reuses_the_elements_and_its_dice_land_all_the_same(open_page, start, play, caught_up):
    start("lcr", "roll 4 1 1")
    page = open_page(script=RECORD_LANDINGS, reduced_motion="no-preference")
    expect(page.locator("#hand .die-button")).to_have_count(3)
    kept = page.query_selector_all("#turn h2, .seat, .pad, #hand .die-button")
    page.locator(".key").first.focus()
    expect(page.locator(".in-the-air")).to_have_count(0)
    page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    page.evaluate("landings = 0")
    play("roll 6 2 2")
    caught_up(page)
    assert [each.evaluate("each => each.isConnected") for each in kept] == [True] * 8
    page.wait_for_function("() => landings === 3")
    expect(page.locator(".seat[aria-current]")).to_have_attribute("data-seat", "Cy")
    expect(page.locator(".key").first).to_be_focused()
    for drawing in ("#turn .avatar", ".sends .token"):
        expect(page.locator(drawing)).to_have_css("background-image", re.compile("blob:"))


def test_a_half_typed_throw_is_not_left_for_the_next_player(open_page, start, services):
    start("lcr")
    page = open_page()
    type_dice(page, 5, 5)
    expect(page.locator(".slot .blank")).to_have_count(1)
    start("lcr", players=["Di", "Ed", "Flo"])
    expect(page.locator(".slot .blank")).to_have_count(3)
    type_dice(page, 1, 2, 3)
    expect(page.locator("#turn h2")).to_have_text("Ed")
    assert [move.text for move in services.table.match.moves] == ["roll 1 2 3"]
