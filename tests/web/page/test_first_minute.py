"""The question of a first start: how will the dice be read?"""

import pytest

from companion.cameras import offer
from companion.cameras.offer import cameras_for
from tests.web.page.layout import SIZES, faults_on, resize

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def cameras(monkeypatch):
    monkeypatch.setattr(offer, "has_a_webcam", lambda: False)
    return cameras_for("auto")


@pytest.fixture
def asking():
    return True


def test_only_what_can_work_is_offered_and_typing_ends_with_the_faces(open_page):
    page = open_page()
    expect(page.locator(".kinds strong")).to_have_text(["Typing", "Simulated table"])  # There is no HTTPS.
    for size in SIZES:
        resize(page, size)
        assert faults_on(page) == []
    page.click("[data-camera=typing]")
    expect(page.locator("#first-minute h2")).to_have_text("Throw some dice")
    for face in (5, 2):
        page.locator(".six-keys button").nth(face - 1).click()
    expect(page.locator(".faces")).to_have_attribute("data-faces", "2 5")
    page.reload()
    expect(page.locator("[data-game=pig]").first).to_be_visible()
    expect(page.locator("#first-minute")).to_be_hidden()


def test_the_simulated_table_ends_with_its_faces_on_every_screen(open_page):
    first, second = open_page(), open_page()
    expect(second.locator(".kinds")).to_be_visible()
    first.click("[data-camera=simulated]")
    first.get_by_role("button", name="Throw", exact=True).click()
    for page in (first, second):
        expect(page.locator(".faces .die")).to_have_count(5)


def test_a_simulated_game_needs_no_answer_and_the_chooser_is_in_the_menu(open_page, services):
    page = open_page()
    page.locator("[data-game=pig]").first.click()
    page.click("text=Start the game")
    expect(page.locator("#throw")).to_be_visible()
    expect(page.locator("#first-minute")).to_be_hidden()
    page.click("#menu")
    page.get_by_role("button", name="Where the dice are read").click()
    page.click("[data-camera=typing]")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#throw")).to_be_hidden()
    assert services.camera_loop.camera is None
