import pytest

from companion.referee.moves import Roll, Stop, spaced
from companion.store.records import Source
from tests.correcting import correction
from tests.web.page.layout import SIZES, faults_on
from tests.web.page.test_playing import type_dice
from tests.web.page.test_screens import SLEEP

expect = pytest.importorskip("playwright.sync_api").expect

# Time is set by hand, so that a slow machine does not change how far apart two taps are.
SET_CLOCK = "window.time = 0; performance.now = () => time"


@pytest.fixture
def moves(services):
    return lambda: [move.text for move in services.table.match.moves]


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def test_a_correction_shows_what_it_drops_while_play_goes_on_and_is_undone(open_page, start, play, moves):
    start("pig", "roll 5", "stop", "roll 3")
    page = open_page(viewport=SIZES[2])
    tap(page, "All moves")
    page.get_by_label("Correct this die: 5").click()
    play("roll 4")
    type_dice(page, 1)
    expect(page.locator(".draft .dropped .call")).to_contain_text(["Ann stops"])
    expect(page.locator(".draft .settlement")).to_have_text("Ann has 0 points, not 5")
    assert not faults_on(page)
    play("stop")
    tap(page, "Correct it")
    expect(page.locator("dialog")).to_have_count(0)
    assert moves() == ["roll 1", "roll 3", "roll 4", "stop"]

    page.click("#undo")
    expect(page.locator("#calls .mended")).to_contain_text("The correction is taken back.")
    assert moves() == ["roll 5", "stop", "roll 3", "roll 4", "stop"]
    page.click("#redo")
    expect(page.locator("[data-seat=Ann] .score")).to_have_text("0")


def test_the_next_player_s_throw_asks_for_the_box_which_can_be_changed(open_page, start, moves):
    start("yatzy", "roll 2 3 4 5 6", "keep", "roll 1 1 2 2 2")
    page = open_page()
    page.get_by_label("Correct this die: 1").first.click()
    tap(page, "This was the next player’s throw")
    expect(page.locator(".draft h3")).to_have_text("Ann’s turn")
    tap(page, "Chance 20")
    tap(page, "Correct it")
    expect(page.locator("#turn h2")).to_have_text("Bo")

    tap(page, "All moves")
    tap(page, "Change")
    tap(page, "Large straight 20")
    expect(page.locator("dialog")).to_have_count(0)
    assert moves() == ["roll 2 3 4 5 6", "pick large-straight", "roll 1 1 2 2 2"]


def test_all_moves_stays_fresh_and_a_late_stop_goes_with_the_turn(open_page, start, play, moves):
    start("pig", "roll 5")
    page = open_page()
    tap(page, "All moves")
    expect(page.locator("dialog .call")).to_have_count(1)
    play("roll 6", "stop")
    expect(page.locator("dialog .call")).to_have_count(3)
    page.get_by_text("The turn changed here").first.click()
    tap(page, "Correct it")
    expect(page.locator("[data-verb=stop] .worth")).to_have_text("6")
    assert moves() == ["roll 5", "stop", "roll 6"]


def test_the_same_tap_on_a_second_screen_is_held_back_once(open_page, start, caught_up, moves):
    start("pig", "roll 2")
    one, other = open_page(script=SET_CLOCK), open_page(script=SET_CLOCK)
    four = ".key[data-face='4']"
    for page, selector, seconds, expected in [
        (one, four, 0, "2 4"),
        (other, four, 0.7, "2 4"),
        (other, four, 0.1, "2 4 4"),
        (one, four, 2, "2 4 4 4"),
        (one, four, 0.5, "2 4 4 4 4"),
        (other, "#undo", 0.5, "2 4 4 4"),
        (one, "#undo", 0.1, "2 4 4 4"),
        (other, "#redo", 0.5, "2 4 4 4 4"),
    ]:
        caught_up(one), caught_up(other)
        version = page.get_attribute("body", "data-version")
        page.evaluate(f"time += {1000 * seconds}; toast.textContent = ''")
        page.click(selector)
        page.wait_for_selector(f"body:not([data-version='{version}']), #toast:not(:empty)")
        assert moves() == [f"roll {face}" for face in expected.split()]


def test_the_rest_of_a_throw_that_another_screen_finished_begins_no_new_one(
    open_page, start, play, caught_up, moves
):
    start("lcr")
    page = open_page(script=SET_CLOCK)
    type_dice(page, 4, 5)
    play("roll 4 5 6")
    caught_up(page)
    page.evaluate("time += 60000")
    expect(page.locator("#controls .key:enabled")).to_have_count(0)
    page.keyboard.type("612")
    tap(page, "Type the new throw")
    assert moves() == ["roll 4 5 6"]
    type_dice(page, 1, 1, 2)
    expect(page.locator("#turn h2")).to_have_text("Cy")
    assert moves() == ["roll 4 5 6", "roll 1 1 2"]


def test_a_stop_that_the_camera_has_made_does_not_end_the_next_turn(
    open_page, services, start, caught_up, moves
):
    start("pig", "roll 5")
    page = open_page(script=SET_CLOCK)
    caught_up(page)
    for move in (Stop(), Roll((6,))):
        services.table.play(move, services.table.version, Source.CAMERA)
    caught_up(page)
    page.evaluate("time += 2000")
    page.click("[data-verb=stop]")
    expect(page.locator("#toast")).to_contain_text("That has just been done.")
    assert moves() == ["roll 5", "stop", "roll 6"]


@pytest.mark.parametrize(
    ("game", "faces", "again"), [("pig", [4], ".key[data-face='4']"), ("lcr", [4, 5, 6], "text=Send again")]
)
def test_a_throw_that_did_not_get_through_can_be_sent_again(
    open_page, start, moves, errors, game, faces, again
):
    start(game)
    page = open_page()
    page.route("**/api/moves", lambda route: route.abort(), times=1)
    type_dice(page, *faces)
    expect(page.locator("#toast")).to_contain_text("No answer")
    page.click(again)
    expect(page.locator("#calls .call")).to_have_count(1)
    assert moves() == [f"roll {spaced(faces)}"]
    assert "ERR_FAILED" in errors.pop()


def test_catching_up_counts_what_was_undone_and_a_second_blip_joins_the_first(
    open_page, services, start, play, caught_up
):
    start("lcr", "roll 4 4 1")
    page, table = open_page(), services.table
    caught_up(page)
    page.evaluate(SLEEP, True)
    table.undo(table.version)
    play("roll 4 1 1")
    page.evaluate(SLEEP, False)
    expect(page.locator("dialog .settlement li")).to_have_text(["Bo gives 1 chip to Ann"])

    page.evaluate(SLEEP, True)
    table.correct(correction(table, 1, "roll 5 1 1"))
    page.evaluate(SLEEP, False)
    expect(page.locator("dialog .settlement li")).to_have_text(
        ["Bo puts 1 chip in the pot", "Bo gives 1 chip to Ann"]
    )
    expect(page.locator("dialog")).to_have_count(1)
