from zipfile import ZipFile

import pytest

from companion.cameras.pushed import PushedCamera
from tests.sender import Sender
from tests.web.page.layout import SIZES, faults_on, resize

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def cameras():
    return {"camera": PushedCamera(), "none": None}


def choose(page, item):
    page.click("#menu")
    page.get_by_role("button", name=item, exact=True).click()


def test_it_is_switched_on_shown_on_every_screen_downloaded_and_switched_off(open_page, start, client):
    start("yatzy", "roll 1 2 3 4 6")
    page, tv = open_page(), open_page("/tv")
    expect(page.locator("#camera .status")).to_have_text("No pictures have come from a phone yet.")
    expect(page.locator("#recording")).to_be_hidden()
    choose(page, "Keep the last half minute")
    page.get_by_role("button", name="Switch on").click()
    expect(page.locator("#recording")).to_be_visible()
    for screen in (tv, open_page("/history")):
        expect(screen.locator("#recording")).to_be_visible()
    Sender(client).wait(0.2)
    for size in reversed(SIZES):
        resize(page, size)
        assert faults_on(page) == []
    with page.expect_download() as download:
        choose(page, "Download the last half minute")
    assert download.value.suggested_filename == "yatzy-1-move-1.zip"
    assert ZipFile(download.value.path()).namelist()[-1] == "000002.jpg"
    choose(page, "Stop keeping the last half minute")
    expect(tv.locator("#recording")).to_be_hidden()
