"""What the felt shows, to somebody who cannot read yet."""

import re

import pytest

from tests.web.page.layout import SIZES, faults_on
from tests.web.page.test_playing import type_dice

expect = pytest.importorskip("playwright.sync_api").expect

RECORD_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (time) { notes++; start.call(this, time) };
"""
TWELVE = [f"{initial}sa" for initial in "ÅÄÖABCDEFGHI"]


def attributes(things, *names):
    return [tuple(thing.get_attribute(name) for name in names) for thing in things.all()]


def row(page, label):
    return page.locator("tr", has=page.get_by_role("rowheader", name=label)).locator("td")


def test_dice_turn_into_arrows_that_stay_until_the_next_throw(open_page, start, play, caught_up):
    start("lcr", "roll 4 5 6")
    caught_up(page := open_page(viewport=SIZES[2]))
    arrows = page.locator("#stage .arrow")
    assert attributes(arrows, "data-giver", "data-receiver") == [("Ann", "Bo"), ("Ann", ""), ("Ann", "Cy")]
    expect(page.locator("#hand .sends")).to_have_count(3)
    expect(page.locator(".face-key .die")).to_have_count(3)
    for part in ("#turn", "#hand"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#hand .transfer")).to_have_count(3)
    play("roll 1 2 3")
    expect(arrows).to_have_count(0)


def test_arrows_point_outwards_and_a_tap_corrects_the_die_that_was_tapped(open_page, start, services):
    start("lcr", "roll 6 1 4")
    page = open_page()
    expect(page.locator("#hand .sends")).to_have_class([re.compile("to-left"), re.compile("to-right")])
    page.click("#hand .to-left")
    page.get_by_role("dialog").locator(".key[data-face='2']").click()
    expect(page.locator("#hand .put-right")).to_be_visible()
    assert attributes(page.locator("#stage .arrow"), "data-giver", "data-receiver") == [("Bo", "Ann")]
    assert services.table.match.moves[-1].text == "roll 6 1 2"


def test_the_log_stays_folded_and_the_tablet_stays_flat(open_page, start):
    start("lcr", "roll 4 1 1", players=["Ann", "Bo", "Cy", "Di"])
    page = open_page()
    page.get_by_role("button", name="Log").click()
    page.click("#menu")
    page.click("text=The tablet lies flat")
    page.reload()
    expect(page.locator(".seat")).to_have_count(4)
    turns = page.locator(".place", has=page.locator(".seat")).evaluate_all(
        "all => all.map(one => one.style.getPropertyValue('--turn'))"
    )
    assert turns == ["0deg", "90deg", "180deg", "270deg"]
    expect(page.get_by_text("Ann gives 1 chip to Bo")).to_be_hidden()
    assert faults_on(page) == []


def test_a_yatzy_turn_is_played_by_keyboard_and_a_box_is_struck_out(open_page, start, caught_up):
    start("yatzy", "roll 6 6 6 6 2", "pick sixes", players=["Ann", "Bo"])
    caught_up(page := open_page())
    expect(row(page, "Sum")).to_have_text(["24+6", "0"])
    page.wait_for_selector(".pad")
    page.keyboard.type("33125")
    for place in (0, 1):
        page.locator(".hold").nth(place).press("Space")
    page.get_by_role("button", name="Keep 2 dice").press("Enter")
    expect(page.locator(".set-aside .die")).to_have_count(2)
    caught_up(page)
    type_dice(page, 1, 4, 6)
    expect(page.locator(".throws-left")).to_have_text("1 throw left")
    expect(page.locator(".hold[aria-pressed=true]")).to_have_count(2)
    page.get_by_role("button", name="Strike out Yatzy").press("Enter")
    expect(row(page, "Yatzy").locator(".struck")).to_have_count(1)
    expect(page.locator("#calls")).to_contain_text("Bo strikes out Yatzy")


def test_any_of_twelve_players_columns_can_be_looked_at_on_a_phone(open_page, start):
    start("yatzy", players=TWELVE)
    page = open_page(viewport=SIZES[2])
    last = page.locator(f"th[data-seat='{TWELVE[-1]}']")
    expect(page.locator(".everybody button")).to_have_count(12)
    expect(last).to_have_count(0)
    page.locator(".everybody button").last.click()
    expect(last).to_be_visible()


def test_pressing_ones_luck_shows_the_stake_the_risk_and_why_one_cannot_stop(open_page, start):
    start("farkle", "roll 1 5 2 3 3 6")
    page = open_page()
    expect(page.locator("[data-seat=Ann] .on-top")).to_contain_text("+150")
    expect(page.locator(".hold.scores")).to_have_count(2)
    expect(page.locator(".no-stop")).to_contain_text("500")
    expect(page.locator(".risk b")).to_have_text("8%")
    for place in (0, 1):
        page.locator(".hold").nth(place).click()
    expect(page.locator(".risk b")).to_have_text("16%")


def test_a_counted_throw_is_heard_unless_sounds_were_switched_off(open_page, start, play, caught_up):
    start("pig")
    caught_up(page := open_page(script=RECORD_NOTES))
    page.click("#turn")  # Browsers are silent until they are tapped.
    page.wait_for_timeout(300)
    play("roll 4")
    page.wait_for_function("() => notes > 0")
    thrown = page.evaluate("notes")
    play("roll 1")
    page.wait_for_function("thrown => notes > 2 * thrown", arg=thrown)
    expect(page.locator(".moment")).to_have_text("Oh no!")

    page.click("#sound")
    page.click("#voice")
    page.reload()
    page.click("#turn")
    play("roll 4")
    caught_up(page)
    assert page.evaluate("notes") == 0
    assert attributes(page.locator("#sound, #voice"), "aria-pressed") == [("false",), ("true",)]


def test_a_replay_has_the_games_own_board_and_can_be_paused_on_a_phone(open_page, start):
    start("yatzy", "roll 2 2 3 3 3", "pick full-house", "roll 1 2 3 4 5")
    page = open_page("/history/1", viewport=SIZES[2], locale="sv")
    for _ in range(2):
        page.click("#next")
    expect(page.locator("#position")).to_have_text("Drag 2 av 3")
    expect(page.locator("#calls")).to_contain_text("Ann väljer Kåk")
    expect(row(page, "Kåk").first).to_have_text("13")
    assert faults_on(page) == []
    page.click("#previous")
    page.click("#play")
    page.get_by_role("button", name="Paus").click()
    expect(page.locator("#play")).to_have_text("Spela upp")


def test_the_final_standings_write_a_minus_sign(open_page, start):
    start("luck", "roll 6 6 6", "roll 1 1 1", players=["Ann", "Bo"], rounds=1)
    expect(open_page().locator(".standings b")).to_have_text(["10", "\N{MINUS SIGN}10"])


def test_a_name_too_long_for_its_column_is_shortened(open_page, start):
    start("yatzy", players=["Mormor Ingegerd", "Gammelmormorsmor Ulla", "Bo"])
    page = open_page()
    expect(page.locator("table").first.locator(".name")).to_have_text(["Mormor", "GU", "Bo"])
    expect(page.get_by_role("columnheader").nth(-3)).to_have_accessible_name("Mormor Ingegerd")
    assert faults_on(page) == []


def test_a_crowded_sheet_shows_fewer_columns_rather_than_no_names(open_page, start):
    start("yatzy", players=["Mamma", "Morfar", "Farmor", "Maja", "Max", "Mormor"])
    page = open_page()
    expect(page.locator("th[data-seat=Mamma] .name").first).to_be_visible()
    expect(page.locator("th[data-seat] .unseen")).to_have_count(0)
    assert faults_on(page) == []


def test_dice_keep_their_pips_in_high_contrast(open_page, start):
    start("pig", "roll 5")
    page = open_page()
    page.emulate_media(forced_colors="active")
    expect(page.locator("#hand [data-pips='5']")).to_have_css("background-image", re.compile("gradient"))
