"""Presets and house rules, just the dice, and the ends of games, on the page."""

import pytest

from tests.web.page.layout import SIZES, faults_on, resize

expect = pytest.importorskip("playwright.sync_api").expect

BO_TAKES_A_ROUND = ["roll 5 5 5", "roll 1 1 1", "roll 5 5 5"]


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    for size in reversed(SIZES):
        resize(page, size)
        assert faults_on(page) == []


def test_a_preset_and_a_house_rule_reword_the_card_show_in_play_and_are_remembered(open_page, services):
    page = open_page()
    page.click("[data-game=yatzy]")
    expect(page.locator("[name=bonus]")).to_be_hidden()
    tap(page, "Forced Yatzy")
    expect(page.locator(".rules")).to_contain_text("42 in ones to sixes earns 50 extra.")
    page.click("summary >> text=House rules")
    page.fill("[name=bonus]", "25")
    expect(page.locator(".rules")).to_contain_text("42 in ones to sixes earns 25 extra.")
    expect(page.locator(".presets [aria-pressed=true]")).to_have_count(0)
    fits(page)
    tap(page, "Start the game")
    expect(page.locator(".terms")).to_have_text(
        "Boxes are filled: from the top · Bonus: 25 · Points for the bonus: 42"
    )
    page.click("#rules")
    expect(page.locator(".rules")).to_contain_text("The boxes are filled in order")
    page.reload()
    page.click("#menu")
    tap(page, "Another game")
    page.click("[data-game=yatzy]")
    expect(page.locator(".presets [aria-pressed=true]")).to_have_text("Our own")
    tap(page, "Standard")
    tap(page, "Start the game")
    expect(page.locator(".terms")).to_have_count(0)


def test_a_bad_option_that_was_folded_away_is_shown(open_page):
    page = open_page()
    page.click("[data-game=farkle]")
    page.click("summary >> text=House rules")
    page.fill("[name=quad]", "9999")
    page.click("summary >> text=House rules")
    tap(page, "Start the game")
    expect(page.locator("[name=quad]")).to_be_visible()


def test_just_the_dice_needs_no_players(open_page, play):
    page = open_page()
    page.click("[data-game=just-the-dice]")
    page.fill(".setup [name=dice]", "6")
    tap(page, "Start the game")
    expect(page.locator("#turn h2")).to_have_text("Everybody")
    play("roll 1 1 2 2 6 6")
    expect(page.locator(".said")).to_have_text(["18", "double 6, double 2 and double 1"])
    expect(page.locator("#hand .die")).to_have_count(6)
    fits(page)
    page.click("#menu")
    tap(page, "Another game")
    page.click("[data-game=pig]")
    expect(page.get_by_label("Player 1")).to_have_value("")


def test_just_the_dice_is_spoken_charted_and_thrown_again(open_page, start, play):
    start("just-the-dice", *["roll 3 4"] * 11)
    page = open_page(script="window.said = []; speechSynthesis.speak = ({ text }) => said.push(text)")
    expect(page.locator("#turn h2")).to_have_text("Cy")
    page.click("#voice")
    play("roll 5 5")
    expect(page.get_by_role("img", name="Sum 7: 11, and fair dice 2")).to_be_visible()
    fits(page)
    tap(page, "Cy again")
    expect(page.locator("#turn h2")).to_have_text("Cy")
    # Speech follows the frame that shows the move.
    page.wait_for_function("() => said.length >= 7")
    assert page.evaluate("said")[2:7] == ["five, five", "10", "double 5", "Ann!", "Cy throws again"]


def test_ending_eleven_high_is_asked_about_first(open_page, start, services):
    start("eleven-high", "roll 5 6", "roll 5 5", players=["Ann", "Bo"], minutes=30)
    page = open_page()
    tap(page, "End the game")
    assert services.table.now.prompt
    page.get_by_role("dialog").get_by_role("button", name="End the game").click()
    expect(page.locator("#turn h2")).to_have_text("Ann wins")


def test_an_evening_ends_with_rounds_won_and_two_who_are_left_can_find_a_third(open_page, start):
    start("lcr", *BO_TAKES_A_ROUND, "leave 3", "roll 1 1 1", "roll 5 5 5", wins=2)
    page = open_page()
    expect(page.locator(".standings b")).to_have_text(["2 rounds", "0 rounds"])
    tap(page, "Rematch")
    expect(page.locator(".seating input")).to_have_count(3)
    expect(page.locator("[name=wins]")).to_have_value("2")
    page.goto(page.url + "history")
    expect(page.locator(".scores b")).to_have_text(["0 rounds", "2 rounds", "left early"])


def test_solved_aloud_is_explained(open_page, start):
    start("twenty-three", "roll 1 2 3 4")
    expect(open_page().locator("#controls")).to_contain_text("Said it aloud?")
