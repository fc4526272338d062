"""The pages for own games, lamps, keys and the overlay."""

import pytest

from tests.mosquitto import PASSWORD, USER
from tests.own_games import AFTER_THE_THROW, with_line, write
from tests.web.page.layout import PHONE, faults_on, resize

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_broken_file_is_named_in_the_library_and_a_failing_game_at_the_table(
    open_page, services, start, caught_up, errors
):
    write(services.table.store.folder, with_line("1 / (a - 6)"))
    write(services.table.store.folder, "\n<b>", "other.py")
    page = open_page()
    expect(page.locator(".broken-files")).to_contain_text("other.py, line 2")
    start("doubles")
    caught_up(page)
    for _ in range(2):
        page.locator(".pad .key[data-face='6']").click()
    expect(page.locator("dialog")).to_contain_text(f"doubles.py, line {AFTER_THE_THROW}")
    errors[:] = [error for error in errors if "422" not in error]


def test_a_keeper_connects_a_broker(open_page, broker):
    page = open_page("/connections")
    page.get_by_label("address").fill(f" 127.0.0.1:{broker.port}")
    page.get_by_label("User name").fill(USER)
    for password, news in {"wrong": "refuses the user name or password", PASSWORD: "Connected"}.items():
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
        expect(page.locator("#news")).to_contain_text(news)
    resize(page, PHONE)
    assert faults_on(page) == []
    page.get_by_role("button", name="Disconnect").click()
    expect(page.locator("#news")).to_have_count(0)


def test_a_key_shows_the_overlay_on_another_machine_until_it_is_withdrawn(open_page, start, play, errors):
    start("lcr", players=["<b>Ann", "Bo", "Cy"])
    page = open_page("/connections")
    page.get_by_label("The program’s name").fill("Stream")
    page.get_by_role("button", name="Make a key").click()
    key = page.locator(".secret").first.inner_text()
    overlay = open_page(f"/overlay?key={key}", extra_http_headers={"Via": "1.1 elsewhere"})
    play("roll 5 4 1")
    expect(overlay.locator("li")).to_have_text(["<b>Ann1", "Bo4", "Cy3", "Pot1"])
    expect(overlay.locator(".die")).to_have_count(3)
    expect(overlay.locator("[aria-current]")).to_contain_text("Bo")
    for element in ("html", "body"):
        expect(overlay.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    with page.expect_event("load"):  # Its buttons are there before the script that serves them.
        page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Withdraw").click()
    page.locator("dialog").get_by_role("button", name="Withdraw").click()
    expect(overlay.locator("#overlay")).to_be_empty()
    overlay.close()
    errors[:] = [error for error in errors if "401" not in error]
