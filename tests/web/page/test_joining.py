import re

import pytest

from companion.web.access import admission
from companion.web.server.listeners import https_on
from tests.web.page.conftest import HOST


@pytest.fixture(autouse=True)
def across_the_room(monkeypatch, errors):
    """The browser is taken for another device. Each refusal that it meets goes to its console."""
    monkeypatch.setattr(admission, "is_this_machine", lambda address: False)
    yield
    errors[:] = [error for error in errors if "status of 401" not in error and "status of 403" not in error]


@pytest.fixture
def https(services, tmp_path):
    with https_on("127.0.0.1", [0], tmp_path / "data") as https:
        yield https


@pytest.fixture
def open_devices(open_page, services, https):
    """Opens the page of devices on a new keeper. Its buttons are there before its scripts are."""

    def open_devices(**settings):
        page, secure = open_page(ignore_https_errors=True, **settings), f"https://{HOST}:{https.port}"
        page.goto(f"{secure}/keeper#{services.pairing.keepers_key}")
        page.wait_for_selector("body[data-keeper] #menu")
        page.goto(f"{secure}/devices")
        return page

    return open_devices


def test_a_tablet_joins_by_pin_and_lands_where_it_was_going(open_page, services):
    page = open_page("/history")
    page.fill("#pin", "12")
    page.press("#pin", "Enter")
    page.get_by_text("Type the PIN, which has 6 digits.").wait_for()
    page.fill("#pin", services.pairing.codes.spaced_pin)
    page.get_by_text("No games yet.").wait_for()
    assert re.fullmatch("today=[0-9-]+", page.evaluate("document.cookie"))  # And not the secret.


def test_a_tablet_joins_by_qr_code_and_is_back_at_the_admission_when_signed_out(
    open_page, open_devices, services, start, caught_up
):
    start("pig")
    caught_up(tablet := open_page(f"/join#{services.pairing.codes.key}"))
    assert services.pairing.codes.key not in tablet.url
    phone = open_devices()
    phone.locator("[data-device]").last.click()
    phone.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    tablet.wait_for_selector("#pin")
    assert len(services.pairing.devices) == 1


def test_the_pi_is_switched_off_after_a_question(open_devices, tmp_path, monkeypatch):
    monkeypatch.setenv("DICE_COMPANION_POWER_SWITCH", str(switch := tmp_path / "switch-off"))
    page = open_devices()
    page.click("#switch-off")
    assert not switch.exists()
    page.get_by_role("dialog").get_by_role("button", name="Switch off the Pi").click()
    page.wait_for_selector("#goodbye")
    assert switch.exists()


def test_a_device_is_named_and_dated_by_its_own_clock(open_devices, services):
    page = open_devices(script="Date = class extends Date { constructor(at = 2e12) { super(at) } }")
    page.get_by_role("button", name="Name it").click()
    page.keyboard.type("<b>Köket</b>\n")
    page.locator(".joined li", has_text="<b>Köket</b>").get_by_text("In use now").wait_for()
    assert services.pairing.devices[0].last_used.year == 2033
