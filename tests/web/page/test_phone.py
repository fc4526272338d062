"""A phone as the camera: Chromium with a fake one, over HTTPS, and taken for a device that must join."""

import json
import re
import time
from base64 import b64encode
from itertools import islice
from pathlib import Path
from urllib.parse import urljoin

import cv2
import numpy as np
import pytest

from companion.cameras import live
from companion.cameras.jpeg import decoded
from companion.cameras.offer import cameras_for
from companion.cameras.video import VideoFile
from companion.rendering.rng import Rng
from companion.rendering.styles import Style
from companion.table.setup.aiming import Sight
from companion.web.access import admission
from companion.web.routes import phone as phone_routes
from companion.web.server.listeners import https_on
from tests.evening import in_order
from tests.odd_dice import photo
from tests.sender import jpeg_of
from tests.web.page.layout import SIZES, faults_on, resize

expect = pytest.importorskip("playwright.sync_api").expect

BROWSERS_OWN_TAPS = ["Advanced", "Proceed", "Allow"]  # The flags answer for them.
COUNT_TAPS = "addEventListener('click', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1), true)"
TRACK = "document.querySelector('video').srcObject.getTracks()[0]"
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
REFUSE_ONCE = """
const real = navigator.mediaDevices.getUserMedia;
navigator.mediaDevices.getUserMedia = async () => {
  navigator.mediaDevices.getUserMedia = real;
  throw new DOMException("", "NotAllowedError");
};"""
A_TOUCH_SCREEN = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
THREE_LENSES = """
const lens = (label, facing) => (
  { kind: "videoinput", label, deviceId: label, getCapabilities: () => ({ facingMode: [facing] }) }
);
navigator.mediaDevices.enumerateDevices = async () => [
  lens("Främre kamera", "user"),
  lens("Bakre ultravidvinkelkamera", "environment"),
  lens("Bakre kamera (huvud)", "environment"),
];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = ({ video }) => {
  window.lens = video.deviceId?.exact;
  return open({ video: true });
};"""
COUNT_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => (lock.released = true) };
  locks.push(lock);
  return lock;
};"""


CANVAS_CAMERA = Path(__file__).with_name("canvas_camera.js").read_text()


def tray_with(*faces):
    return cv2.resize(photo(Style(), faces, Rng(3)), (960, 720))


@pytest.fixture
def cameras():
    return cameras_for("auto")


@pytest.fixture
def asking():
    return True


@pytest.fixture
def https(services, tmp_path, monkeypatch):
    monkeypatch.setattr(live, "PATIENCE", 20)  # A busy machine's pause is no silence.
    with https_on("127.0.0.1", [0], tmp_path / "data") as https:
        # So the tablet is let in, and a phone must join.
        monkeypatch.setattr(admission, "is_this_machine", lambda _: admission.request.scheme == "http")
        yield https


@pytest.fixture
def film():
    return [tray_with(3, 4, 6)]


@pytest.fixture
def open_phone(launch, open_page, services, https, film, tmp_path, errors):
    (path := tmp_path / "film.mjpeg").write_bytes(b"".join(map(jpeg_of, film)))
    flags = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with launch(*flags, f"--use-file-for-fake-video-capture={path}") as browser:

        def open_phone(
            address=f"https://127.0.0.1:{https.port}/phone#{services.pairing.codes.key}", script=""
        ):
            page = browser.new_page(viewport=SIZES[2], ignore_https_errors=True, reduced_motion="reduce")
            page.on("pageerror", lambda error: errors.append(error.stack))
            page.add_init_script(script)
            page.goto(address)
            return page

        yield open_phone


@pytest.fixture
def tablet(open_page, services, start):
    services.chooser.choose("phone")
    start("pig")
    return open_page()


def scanned(page):
    shot = cv2.imdecode(np.frombuffer(page.get_by_alt_text("QR code").screenshot(), np.uint8), 0)
    return cv2.QRCodeDetector().detectAndDecode(cv2.resize(shot, None, fx=2, fy=2))[0]


def width_of(jpeg):
    return decoded(jpeg).shape[1]


def says(phone, heading):
    expect(phone.locator(".report h1")).to_have_text(heading)


def type_a_throw(tablet, services):
    tablet.click(".key[data-face='2']")
    expect(tablet.locator("[data-verb=stop]")).to_be_visible()
    assert services.table.match.moves[-1].text == "roll 2"


def first_throw_on(page, services):
    """Waits for a throw that needs no answer. Lost frames can raise a question, which holds up the rest."""
    croupier, deadline = services.camera_loop.croupier, time.monotonic() + 60
    while not (services.table.match and services.table.match.moves):
        assert time.monotonic() < deadline, croupier.remark
        if (last := croupier.last_throw) and last.question:
            croupier.answer(last.throw.number, None)
        time.sleep(0.1)
    expect(page.locator(".keeping")).to_be_visible()
    return services.table.match.moves[0]


class TestARealVideo:
    @pytest.fixture
    def film(self, shared):
        """Two throws of five dice, which lie for long enough that a busy machine sees them too."""
        film = []
        for name in ("unr-tirada-1", "unr-tirada-3"):
            frames = islice(VideoFile(shared / f"videos/{name}.mp4").unpaced_frames(), 76)
            film += [
                cv2.rotate(cv2.resize(frame.picture, (576, 1184)), cv2.ROTATE_90_CLOCKWISE)
                for frame in frames
            ]
            film += film[-1:] * 120
        return film

    def test_from_an_empty_folder_to_a_refereed_throw_in_six_taps(self, open_page, open_phone, services):
        tablet = open_page(script=COUNT_TAPS)
        tablet.get_by_role("button", name="Use a phone as the camera").click()
        tablet.wait_for_function("() => document.querySelector('.code')?.naturalWidth")
        phone = open_phone(scanned(tablet), COUNT_TAPS)
        says(phone, "Ready")
        expect(tablet.locator("#first-minute")).to_contain_text("Throw some dice")
        expect(tablet.locator(".faces")).to_have_attribute("data-faces", re.compile("1 1 2 3 4|2 2 2 2 4"))
        tablet.click("[data-game=yatzy]")
        tablet.click("text=Start the game")
        first = first_throw_on(tablet, services)
        assert in_order(first.text) in ("roll 1 1 2 3 4", "roll 2 2 2 2 4")
        assert first.source == "camera"
        taps = sum(page.evaluate("+(sessionStorage.taps ?? 0)") for page in (tablet, phone))
        assert taps + len(BROWSERS_OWN_TAPS) == 6
        assert len(services.pairing.devices) == 1

    def test_one_phone_watches_plays_and_corrects(self, open_phone, services, https):
        phone = open_phone(f"https://127.0.0.1:{https.port}/#{services.pairing.codes.key}", A_TOUCH_SCREEN)
        phone.get_by_role("button", name="This phone or tablet").click()
        phone.wait_for_url("**/phone/play")
        phone.click("[data-game=yatzy]")
        phone.click("text=Start the game")
        first = first_throw_on(phone, services)
        assert in_order(first.text) in ("roll 1 1 2 3 4", "roll 2 2 2 2 4")
        assert first.source == "camera"

        phone.click("#pause")  # The film goes round, and would throw again.
        phone.locator("#calls .call").last.locator(".die-button").first.click()
        phone.click("dialog .key[data-face='6']")
        expect(phone.locator("#calls .call").last.locator(".die[aria-label='6']")).to_have_count(1)
        assert "6" in services.table.match.moves[0].text

    def test_a_refereed_throw_makes_the_phone_ready(self, tablet, open_phone, services, start, monkeypatch):
        monkeypatch.setattr(services.aiming, "look", Sight)  # As when a hand-held picture is never still.
        start("yatzy")
        says(phone := open_phone(), "Waiting for a throw")
        first_throw_on(tablet, services)
        says(phone, "Ready")


def test_a_phone_that_is_long_in_coming_is_offered_help_and_another_address(open_page, https, monkeypatch):
    monkeypatch.setattr(phone_routes, "hosts_for_others", lambda host: ["10.0.0.23", "192.168.56.1"])
    tablet = open_page()
    tablet.clock.install()
    tablet.get_by_role("button", name="Use a phone as the camera").click()
    expect(tablet.locator(".guide small").first).to_contain_text("https://10.0.0.23:")
    expect(tablet.get_by_text("firewall")).to_be_hidden()
    tablet.clock.fast_forward(30_000)
    expect(tablet.get_by_text("firewall")).to_be_visible()
    tablet.get_by_role("button", name="192.168.56.1").click()
    expect(tablet.locator(".guide small").first).to_contain_text("https://192.168.56.1:")
    expect(tablet.locator(".code")).to_have_attribute("src", "/phone/code.svg?host=1")
    for size in SIZES:
        resize(tablet, size)
        assert faults_on(tablet) == []


def test_it_shows_the_dice_stays_awake_and_both_screens_fit(open_page, open_phone):
    tablet = open_page()
    tablet.get_by_role("button", name="Use a phone as the camera").click()
    expect(tablet.locator(".guide")).to_contain_text("type the PIN")
    for size in SIZES:
        resize(tablet, size)
        assert faults_on(tablet) == []
    says(phone := open_phone(script=COUNT_LOCKS), "Ready")
    expect(phone.locator(".faces")).to_have_attribute("data-faces", "3 4 6")
    expect(phone.locator(".readings circle")).to_have_count(3)
    assert phone.evaluate("locks.map(lock => lock.released)") == [False]
    assert faults_on(phone) == []


@pytest.mark.parametrize("film", [[tray_with(3, 4, 6) // 6]])
def test_it_advises_on_the_light(tablet, open_phone):
    phone = open_phone()
    expect(phone.locator(".report")).to_contain_text("It is too dark. Switch on a lamp.")
    expect(phone.locator(".report h1")).not_to_have_text("Ready")


def test_a_locked_screen_a_call_and_a_turn_are_told_on_both_screens(tablet, open_phone, services):
    says(phone := open_phone(), "Ready")
    phone.evaluate("dispatchEvent(new Event('orientationchange'))")
    for page in (tablet, phone):
        expect(page.locator(".remark")).to_contain_text("The phone was turned.")

    phone.evaluate(SET_HIDDEN, True)
    expect(tablet.locator("#camera .status")).to_contain_text("The phone is locked")
    type_a_throw(tablet, services)
    phone.evaluate(SET_HIDDEN, False)
    expect(phone.locator(".remark")).to_contain_text("Leave it open and unlocked.")
    expect(tablet.locator("#camera .status")).to_have_text("Ready")

    phone.evaluate(f"{TRACK}.dispatchEvent(new Event('ended'))")
    says(phone, "The camera is busy")
    expect(tablet.locator("#camera .status")).to_contain_text("A call or another app")
    phone.get_by_role("button", name="Try again").click()
    expect(tablet.locator("#camera .status")).to_have_text("Ready")
    assert len(services.table.match.moves) == 1  # The dice that lay there all along were no throw.


def test_a_refused_permission_is_told_on_both_screens(tablet, open_phone, services):
    says(phone := open_phone(script=REFUSE_ONCE), "The camera is not allowed")
    expect(tablet.locator("#camera .status")).to_contain_text("Allow it on the phone.")
    type_a_throw(tablet, services)
    phone.get_by_role("button", name="Try again").click()
    says(phone, "Ready")


def test_a_second_phone_must_ask_to_take_over(tablet, open_phone):
    says(first := open_phone(), "Ready")
    says(second := open_phone(), "This phone is not the camera")
    expect(tablet.locator("#camera .remark")).to_contain_text("A second phone")
    second.click("text=Use this phone as the camera")
    says(second, "Ready")
    says(first, "This phone is not the camera")


def test_on_weak_wi_fi_it_sends_smaller_frames_one_at_a_time_and_it_outlasts_a_cut(tablet, open_phone):
    says(phone := open_phone(), "Ready")
    widths, on_their_way = [], [0]

    def delay(route):
        widths.append(width_of(route.request.post_data_buffer))
        on_their_way.append(on_their_way[-1] + 1)
        phone.wait_for_timeout(200)
        on_their_way.append(on_their_way[-1] - 1)
        route.continue_()

    phone.route("**/api/frames?*", delay)
    expect(phone.locator(".remark")).to_contain_text("The Wi-Fi is weak")
    with phone.expect_response("**/api/frames?*"), phone.expect_request("**/api/frames?*"):
        pass
    phone.unroute_all(behavior="wait")
    assert (min(widths), max(on_their_way)) == (640, 1)
    phone.context.set_offline(True)
    says(phone, "No answer")
    phone.context.set_offline(False)
    says(phone, "Ready")


@pytest.mark.parametrize(("kilobytes", "ms"), [((54, 28), (10, 10)), ((20, 15), (150, 50))])
def test_frames_do_not_swing_between_two_sizes(kilobytes, ms, open_page):
    levels = open_page().evaluate(
        """async ([kilobytes, ms]) => {
          const pace = new (await import("/static/js/phone/pace.js")).Pace();
          return Array.from({ length: 3000 }, () => {
            pace.note(1000 * kilobytes[pace.level], ms[pace.level]);
            return pace.level;
          });
        }""",
        [kilobytes, ms],
    )
    assert levels.count(0) < 0.05 * len(levels)
    assert 0 in levels[-1500:]  # The larger is still tried now and then.


def test_a_slow_read_is_not_blamed_on_the_wi_fi(open_phone, services, monkeypatch):
    services.chooser.choose("phone")
    push, widths = services.camera_loop.push, []

    def slowly(jpeg, *more):
        widths.append(width_of(jpeg))
        time.sleep(0.2)
        return push(jpeg, *more)

    monkeypatch.setattr(services.camera_loop, "push", slowly)
    phone = open_phone()
    while len(widths) < 50:
        phone.wait_for_event("requestfinished")
    assert widths[-1] == 960


def test_it_is_calibrated_and_taught_with(open_page, open_phone, services):
    services.chooser.choose("phone")
    phone = open_phone(script=CANVAS_CAMERA)

    def show(*faces):
        phone.evaluate("jpeg => showToTheCamera(jpeg)", b64encode(jpeg_of(tray_with(*faces))).decode())

    def tap(*names):
        for name in names:
            tablet.get_by_role("button", name=name, exact=True).click()

    says(phone, "Starting the camera…")
    show()
    says(phone, "Put some dice in view")
    tablet = open_page("/teaching")
    tap("It is empty")
    tablet.get_by_text("Turn this face up").wait_for()
    show(1, 1)
    expect(phone.locator(".faces")).to_have_attribute("data-faces", "1 1")
    tap("Take the picture")
    tablet.get_by_role("button", name="1: 2 pictures").wait_for()
    tablet.close()

    show()
    expect(phone.locator(".faces")).to_have_attribute("data-faces", "")
    tablet = open_page("/calibration")
    tap("Next", "Next", "It is empty")
    tablet.wait_for_selector(".throws")
    show(3, 4)
    tablet.wait_for_selector(".throws .die[aria-label='4']")
    tap("Save without more throws")
    tablet.wait_for_selector(".box")
    assert services.camera_loop.profiles.of(services.camera_loop.camera).die_share


def test_a_phone_that_came_by_plain_http_is_led_past_the_warning(open_page, services, https):
    phone = open_page("/phone", viewport=SIZES[2])
    expect(phone.get_by_role("img", name="Tap “Show Details”")).to_be_visible()
    phone.get_by_role("button", name="Android").click()
    expect(phone.get_by_role("img", name="Tap “Advanced”")).to_be_visible()
    address = f"https://127.0.0.1:{https.port}/phone#{services.pairing.codes.key}"
    expect(phone.get_by_role("link", name="Go on to the warning")).to_have_attribute("href", address)
    assert faults_on(phone) == []


def test_it_says_paused_and_goes_on_when_it_is_chosen_again(tablet, open_phone, services):
    says(phone := open_phone(), "Ready")
    services.table.pause(True)
    says(phone, "Paused")
    services.table.pause(False)
    services.chooser.choose("none")
    says(phone, "This phone is not the camera")
    phone.wait_for_event("response", lambda it: it.url.endswith("/look") and not it.json()["is_a_phone"])
    services.chooser.choose("phone")
    says(phone, "Ready")
    expect(tablet.locator("#camera .status")).to_have_text("Ready")


def test_it_opens_the_main_lens_and_offers_the_other(tablet, open_phone):
    says(phone := open_phone(script=f"{{ {THREE_LENSES} }}"), "Ready")
    assert phone.evaluate("window.lens") == "Bakre kamera (huvud)"
    phone.click("text=Another lens")
    phone.wait_for_function("() => window.lens === 'Bakre ultravidvinkelkamera'")


def test_a_phone_that_plays_goes_on_watching_after_history_and_after_typing(tablet, open_phone, services):
    def sends_frames():
        phone.wait_for_event("response", lambda it: "/api/frames" in it.url and it.ok)

    (phone := open_phone()).click("text=Play on this phone")
    phone.wait_for_selector(".own-camera")
    sends_frames()
    expect(phone.locator("#camera .status")).to_have_text("Ready")
    assert faults_on(phone) == []
    for path in ("/history", "/"):
        phone.goto(urljoin(phone.url, path))
    sends_frames()
    services.chooser.choose("none")
    phone.wait_for_function("() => !document.querySelector('video').srcObject")
    services.chooser.choose("phone")
    sends_frames()


def test_the_home_screen_gets_an_icon_and_the_whole_screen(open_page):
    page = open_page()
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"]) == ([], "fullscreen")
    width_of_picture = "async src => (await createImageBitmap(await (await fetch(src)).blob())).width"
    assert page.evaluate(width_of_picture, urljoin(found["url"], manifest["icons"][0]["src"])) == 512


def test_a_phone_is_not_left_to_scan_itself_and_gets_back_from_aiming(open_phone, services, https):
    services.chooser.choose("phone")
    phone = open_phone(f"https://127.0.0.1:{https.port}/#{services.pairing.codes.key}", A_TOUCH_SCREEN)
    phone.click("text=Watch with this phone or tablet")
    phone.wait_for_selector(".own-camera")
    services.chooser.choose("none")
    phone.goto(urljoin(phone.url, "/phone"))
    says(phone, "This phone is not the camera")
    phone.click("text=Back to the game")
    phone.wait_for_selector("[data-game=yatzy]")
