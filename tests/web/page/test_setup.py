from itertools import count
from time import sleep

import cv2
import numpy as np
import pytest

from companion.cameras.camera import Frame
from companion.rendering.rng import Rng
from companion.rendering.styles import Style
from companion.vision.reader.reader import Reader
from companion.vision.tray import mat
from companion.vision.tray.geometry import Straightener
from tests.odd_dice import photo, tilted
from tests.web.page.layout import SIZES, faults_on, resize


class Still:
    picture = photo(Style(), [], Rng(1))

    def frames(self):
        for number in count():
            sleep(0.1)
            yield Frame(self.picture, number / 10)


@pytest.fixture
def cameras():
    return {"camera": Still()}


@pytest.fixture
def check():
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()

    def check(page):
        violations = axe.run(page).response["violations"]
        assert [one["id"] for one in violations if one["impact"] in ("serious", "critical")] == []
        for size in (SIZES[2], SIZES[0]):
            resize(page, size)
            assert faults_on(page) == []

    return check


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_corners_are_dragged_or_nudged_and_the_profile_is_saved(open_page, services, check):
    page, camera = open_page("/calibration"), services.camera_loop.camera
    tap(page, "Next")
    page.locator(".ring").first.hover()
    view = page.locator(".view").bounding_box()
    page.mouse.down()
    page.mouse.move(view["x"] + 0.05 * view["width"], view["y"] - 40)
    page.mouse.up()
    page.locator(".ring").nth(1).press("ArrowRight")
    page.locator(".ring").nth(2).click()
    tap(page, "Move the ring down")
    page.locator("#task").get_by_text("Stop spot", exact=True).click()
    check(page)
    tap(page, "Next")
    tap(page, "It is empty")
    page.wait_for_selector(".throws")
    camera.picture = photo(Style(), [3, 4], Rng(3))
    page.wait_for_selector(".throws .die[aria-label='4']")
    check(page)
    tap(page, "Save without more throws")
    page.wait_for_selector(".box")
    profile = services.camera_loop.profiles.of(camera)
    assert np.allclose(profile.corners, [(0.05, 0), (0.86, 0.15), (0.85, 0.86), (0.15, 0.85)], atol=0.003)
    assert profile.stop
    assert profile.die_share


def test_the_printed_mat_is_found_and_shows_no_dice(open_page, services):
    page = open_page("/calibration/mat")
    page.emulate_media(media="print")
    printed = cv2.imdecode(np.frombuffer(page.locator(".mat img").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    picture, place_of = tilted(printed, 20)
    found = mat.find_mat(picture)
    expected = [place_of(x / 260, y / 190) for x, y in (*mat.FIELD, mat.STOP)]
    assert np.allclose([*found.corners, found.stop], expected, atol=0.01)
    blue, green, red = picture[round(600 * found.stop[1]), round(800 * found.stop[0])]
    assert red > max(blue, green)
    assert not Reader().read(Straightener(found.corners, picture.shape)(picture), 36).dice

    services.camera_loop.camera.picture = picture
    page = open_page("/calibration")
    tap(page, "Next")
    page.get_by_text("There is the mat!").wait_for()
    assert page.locator(".ring.stop").is_visible()


def test_a_face_is_shown_and_a_wrong_picture_removed(open_page, services, check):
    page, camera = open_page("/teaching"), services.camera_loop.camera
    tap(page, "It is empty")
    page.get_by_text("Turn this face up").wait_for()
    assert page.locator("#learning .die").count() == 0

    def show(face):
        camera.picture = photo(Style(), [face] * 3, Rng(face))
        while services.setup.reserve().picture is not camera.picture:
            sleep(0.05)
        tap(page, "Take the picture")

    show(4)
    page.get_by_text("These dice seem to show 4.").wait_for()
    tap(page, "Cancel")
    assert services.learning.crops.names() == []
    show(1)
    page.wait_for_selector("#task h2 .die[aria-label='2']")
    check(page)
    page.locator("#album .crops button").first.click()
    page.locator(".close-up").evaluate("picture => picture.decode()")
    tap(page, "Remove it")
    page.get_by_role("button", name="1: 2 pictures").wait_for()
    assert [die.get_attribute("aria-label") for die in page.locator("#learning .die").all()] == ["1"]
    show(5)
    tap(page, "Yes, keep them")
    page.get_by_role("button", name="2: 3 pictures").wait_for()
