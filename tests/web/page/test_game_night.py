import pytest

from tests.web.page.layout import SIZES, faults_on

expect = pytest.importorskip("playwright.sync_api").expect

WON = ("roll 6", "roll 5")


def choose_file(page, text):
    page.set_input_files("#transcript", {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode()})


def test_a_parked_game_is_resumed_from_history_and_from_the_library(open_page, start):
    start("pig", "roll 4", "stop")
    start("lcr", "roll 5 1 1")
    page = open_page("/history")
    page.click("[data-number='1'] >> text=Resume")
    expect(page.locator("#title")).to_have_text("Pig")
    page.click("#menu")
    page.click("text=Another game")
    page.click(".parked >> text=Resume")
    expect(page.locator(".pot b")).to_have_text("1")


def test_the_library_comes_back_after_a_blip(open_page):
    lose_one_request = """const send = fetch;
        fetch = (path) => path === "/page/library" ? (fetch = send, Promise.reject()) : send(path)"""
    page = open_page(script=lose_one_request)
    expect(page.locator("#library")).to_contain_text("No answer")
    expect(page.locator("[data-game=pig]")).to_be_visible()


def test_a_rematch_moves_the_start_one_seat_on_and_keeps_the_colours(open_page, services, start):
    start("pig", *WON, goal=10)
    page = open_page()
    page.click("text=Rematch")
    expect(page.locator("#turn h2")).to_have_text("Bo")
    record = services.table.match.record
    assert (list(record.players), record.options["goal"]) == (["Bo", "Cy", "Ann"], 10)
    assert services.characters.colours.of(record.players) == {"Ann": 0, "Bo": 1, "Cy": 2}


def test_a_game_is_deleted_brought_back_and_left_out(open_page, services, start):
    start("pig", *WON, goal=10)
    page = open_page("/history")
    page.click("[data-action=more]")
    page.click("dialog >> text=Delete")
    expect(page.locator(".games")).to_have_text("No games yet.")
    page.click("text=Undo")
    expect(page.locator(".tonight b")).to_have_text(["1 win", "0 wins", "0 wins"])
    assert services.table.match.number == 1
    page.wait_for_load_state()
    page.click("[data-action=more]")
    page.click("text=Leave it out")
    expect(page.locator(".tonight")).to_contain_text("Nobody has won")


def test_two_players_are_merged_on_a_phone(open_page, start):
    start("pig", *WON, goal=10, players=["Ann", "Bo"])
    start("pig", "roll 6", "roll 6", goal=10, players=['<i>"Anne', "Bo"])
    page = open_page("/history/players", viewport=SIZES[2])
    page.locator("li", has_text='<i>"Anne').get_by_text("Rename").click()
    assert faults_on(page) == []
    page.click("dialog >> text='Ann'")
    page.click("text=Merge")
    expect(page.locator(".players bdi")).to_have_text(["Ann", "Bo"])
    page.click("text=Records")
    expect(page.locator(".records .paper")).to_contain_text("Play to: 10")
    expect(page.locator(".records a b")).to_have_text(["12", "0"])
    assert faults_on(page) == []


def test_a_long_game_is_imported_with_its_warning_paged_and_not_imported_twice(open_page):
    transcript = "game pig\nplayers Ann, Bo and Cy\n" + "roll 1\n" * 500 + "roll 6\nstop\n"
    page = open_page("/history")
    choose_file(page, transcript)
    expect(page.locator("dialog")).to_contain_text("line 2: “Bo and Cy” is one player")
    page.click("text=Show it")
    expect(page.locator("[data-seat=Ann] .score")).to_have_text("0")
    page.locator("#step").fill("501")
    expect(page.locator(".call")).to_have_count(8)
    page.click("#next")
    expect(page.locator("[data-seat=Ann] .score")).to_have_text("6")
    expect(page.locator("#next")).to_be_disabled()
    page.locator("#step").fill("3")
    expect(page.locator(".call")).to_have_count(3)

    page.get_by_label("Back").click()
    page.wait_for_selector(".faces .die")
    choose_file(page, transcript)
    expect(page.locator("dialog")).to_contain_text("already in the history")
