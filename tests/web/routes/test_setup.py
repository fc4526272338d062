"""Calibrating and teaching, through the routes, with a camera whose frames the test hands over."""

import subprocess
import sys
import time
from itertools import count
from math import inf

import cv2
import numpy as np
import pytest

from companion.cameras.camera import Frame
from companion.cameras.controls import Controls
from companion.cameras.live import LiveCamera
from companion.referee.moves import Roll
from companion.rendering.rng import Rng
from companion.rendering.styles import Style
from companion.store.records import Source
from companion.table.camera import reservation
from companion.table.camera.profiles import DAMAGED, MOVED
from companion.table.learning.corrections import PicturedThrow
from companion.table.services import opened
from companion.vision.reader.reader import Reader
from companion.vision.tray.geometry import WHOLE_PICTURE
from companion.web.app import create_app
from companion.web.views.live import live_view
from tests.odd_dice import EDGE, PAW_FOR_SIX, photo, tilted
from tests.rig import PATIENCE

FACES = [6, 1, 4, 2, 6]
EMPTY, PLACE_OF = tilted(photo(Style(), [], Rng(1)), 25)
THROWN, _ = tilted(photo(Style(), FACES, Rng(2)), 25)
MARKS = {
    "corners": [PLACE_OF(0.05 + 0.9 * x, 0.06 + 0.88 * y) for x, y in WHOLE_PICTURE],
    "stop": PLACE_OF(0.8, 0.8),
}


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Handed(LiveCamera):
    def frames(self):
        yield from ()

    pictures = frames


class Visit:
    def __init__(self, services):
        self.services, self.loop, self.camera = services, services.camera_loop, services.camera_loop.camera
        self.client, self._clock = create_app(services).test_client(), count()

    def sees(self, picture):
        return self.loop.corrected(self.camera, Frame(picture, next(self._clock)))

    def post(self, path, picture=None, **body):
        if picture is not None:
            self.client.post("/teaching/look", json={})
            self.sees(picture)
        return self.client.post(path, json=body).json

    def calibrate(self):
        assert self.post("/calibration/mark", EMPTY, **MARKS) == self.post("/calibration/empty") == {}
        self.camera.controls.hold({"exposure": 7})  # As the device's own thread would, once it has settled.
        states = [self.post("/calibration/look", picture) for picture in (EMPTY, EMPTY, *[THROWN] * 3)]
        assert self.post("/calibration/save") == {}
        return states[-1]


@pytest.fixture
def cameras(monkeypatch):
    monkeypatch.setattr(reservation, "LEASE", inf)
    monkeypatch.setattr(reservation, "FRESH", inf)
    return {"camera": Handed(Controls()), "other": Handed(), "none": None}


@pytest.fixture
def visit(services):
    return Visit(services)


def test_a_calibration_straightens_the_tray_and_is_there_after_a_restart(tmp_path, cameras):
    with opened(tmp_path, cameras) as services:
        state = Visit(services).calibrate()
    assert (state["throws"], state["advice"], state["holds_controls"]) == ([FACES], [], True)
    cameras["camera"].controls.hold({})
    with opened(tmp_path, cameras) as services:
        tray = (visit := Visit(services)).sees(THROWN)
        setup, (height, width) = visit.loop.setup, tray.shape[:2]
        assert width / height == pytest.approx(0.9 * 640 / (0.88 * 480), rel=0.02)
        assert setup.die_size == pytest.approx(EDGE * 0.92 * width / (0.9 * 640), rel=0.12)
        assert setup.reader.read(tray, setup.die_size).faces == FACES
        assert setup.stop.holds(0.81 * width, 0.81 * height)
        assert not setup.stop.holds(0.6 * width, 0.81 * height)
        assert visit.camera.controls.held == {"exposure": 7}
        visit.sees(EMPTY)
        assert visit.loop.setup == setup
        assert visit.loop.corrected(cameras["other"], Frame(THROWN, 0)) is THROWN

        assert visit.post("/calibration/forget") == {}
        assert (visit.sees(THROWN) is THROWN, visit.loop.setup.stop, visit.camera.controls.held) == (
            True,
            None,
            {},
        )
        assert not list(tmp_path.glob("calibration-*"))


def test_a_moved_camera_is_told_of_and_its_corners_are_not_used_until_it_is_back(visit):
    visit.calibrate()
    moved = np.roll(THROWN, 40, axis=1)
    for picture in [moved] * 3 + [THROWN // 6] * 8 + [THROWN] * 8:
        visit.sees(picture)
        assert not visit.services.notices.unread
    assert [visit.sees(moved) for _ in range(8)][-1] is moved
    assert (visit.services.notices.unread, visit.loop.setup.stop) == ([MOVED], None)
    assert '"hasMoved": true' in visit.client.get("/calibration").text
    assert [visit.sees(EMPTY) for _ in range(8)][-1].shape != EMPTY.shape
    assert visit.services.notices.unread == []


def test_calibration_says_what_is_amiss(visit):
    assert "Waiting" in visit.post("/calibration/look")["trouble"]
    assert "dark" in visit.post("/calibration/look", EMPTY // 5)["advice"][0]
    assert "Mark the tray" in visit.post("/calibration/empty")["error"]
    assert "not look like" in visit.post("/calibration/mark", corners=[(0.5, 0.5)] * 4)["error"]
    assert "inside" in visit.post("/calibration/mark", **MARKS | {"stop": (0, 0)})["error"]
    visit.post("/calibration/mark", **MARKS)
    assert "Take it out" in visit.post("/calibration/empty", THROWN)["error"]
    assert "empty tray" in visit.post("/calibration/save")["error"]


def test_the_game_gets_the_camera_back_as_it_was_when_the_page_stops_asking(visit, monkeypatch):
    visit.calibrate()
    visit.post("/calibration/look", EMPTY)
    assert (visit.sees(EMPTY), visit.camera.controls.held) == (None, {})
    assert live_view(visit.services, "", str)["camera"]["lent"]
    monkeypatch.setattr(reservation, "LEASE", 0)
    visit.post("/calibration/look")
    assert visit.sees(EMPTY) is not None
    assert visit.camera.controls.held == {"exposure": 7}


def test_a_second_device_restarts_a_calibration_only_by_taking_over(visit, monkeypatch):
    visit.post("/calibration/mark", EMPTY, **MARKS)
    with monkeypatch.context() as second:
        second.setattr("companion.web.routes.setup.this_screen", lambda: "a phone")
        assert visit.post("/calibration/look")["is_in_use"]
        assert "Another device" in visit.post("/calibration/mark", **MARKS)["error"]
        visit.post("/workshop/leave")
    assert visit.post("/calibration/empty") == {}
    with monkeypatch.context() as second:
        second.setattr("companion.web.routes.setup.this_screen", lambda: "a phone")
        visit.post("/workshop/take-over")
        assert "Mark the tray" in visit.post("/calibration/empty", EMPTY)["error"]
    assert visit.post("/calibration/look")["is_in_use"]


def test_asking_for_the_picture_does_not_take_the_camera_from_the_game(visit):
    assert visit.client.get("/workshop/picture").status_code == 204
    assert visit.sees(EMPTY) is EMPTY


def test_secret_dice_are_neither_shown_nor_read_nor_kept(visit, start):
    visit.calibrate()
    visit.post("/teaching/empty", EMPTY)
    visit.sees(THROWN)
    assert visit.client.get("/workshop/picture").status_code == 200
    start("bluff-1")
    assert visit.client.get("/workshop/picture").status_code == 204
    assert list(visit.post("/calibration/look", THROWN)) == ["trouble", "is_in_use"]
    assert "secret" in visit.post("/teaching/show", THROWN, mark="6")["error"]
    assert visit.services.learning.crops.names() == []


def test_damaged_files_are_set_aside_and_told_of(tmp_path, cameras):
    (tmp_path / "dice").mkdir()
    for name in ("calibration-camera.json", "dice/000001-6.png"):
        (tmp_path / name).write_text("noise")
    with opened(tmp_path, cameras) as services:
        assert len(services.notices.unread) == 2
        assert DAMAGED in services.notices.unread
        visit = Visit(services)
        assert visit.loop.setup.reader.read(visit.sees(photo(Style(), FACES, Rng(1))), EDGE).faces == FACES
        visit.calibrate()
    assert [path.read_text() for path in tmp_path.glob("damaged-*/*")] == ["noise"] * 2


def test_only_dice_that_were_turned_are_kept_and_only_as_crops(visit):
    assert "empty tray" in visit.post("/teaching/show", EMPTY, mark="6")["error"]
    visit.post("/teaching/empty", photo(Style(), [], Rng(1)))
    assert "No dice" in visit.post("/teaching/show", mark="6")["error"]
    answer = visit.post("/teaching/show", photo(Style(), [5, 5, 5], Rng(2)), mark="5")
    assert (answer["kept"], answer["looks_like"]) == (3, None)
    assert "as they did" in visit.post("/teaching/show", mark="6")["error"]
    album = visit.post("/teaching/show", photo(Style(), [6, 5, 6], Rng(2)), mark="6")["album"]
    assert (len(album["5"]), len(album["6"])) == (3, 2)
    png = visit.client.get(f"/teaching/dice/{album['6'][0]}").data
    assert max(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR).shape) < 3 * EDGE
    assert visit.post("/teaching/look")["lacking"] == list("12346LCR")


@pytest.mark.parametrize("second_try", [{"mark": "4"}, {"mark": "1", "confirmed": True}])
def test_dice_that_look_like_another_face_are_not_kept_until_that_is_settled(visit, second_try):
    visit.post("/teaching/empty", photo(Style(), [], Rng(1)))
    answer = visit.post("/teaching/show", photo(Style(), [4, 4, 4], Rng(4)), mark="1")
    assert (answer["kept"], answer["looks_like"], visit.services.learning.crops.names()) == (0, "4", [])
    assert len(visit.post("/teaching/show", **second_try)["album"][second_try["mark"]]) == 3


def test_a_correction_on_the_page_is_kept_as_crops(visit, start):
    picture = photo(Style(), [2, 3, 5], Rng(1))
    start("luck")
    visit.loop.croupier._expect(
        PicturedThrow(Reader().read(picture, EDGE), picture), visit.services.table.version
    )
    visit.services.table.play(Roll((2, 3, 5)), visit.services.table.version, Source.CAMERA)
    visit.post(
        "/page/corrections", game=1, number=1, was=visit.services.table.match.moves[0].text, move="roll 2 3 6"
    )
    wait_until(visit.services.learning.crops.names)
    assert visit.services.learning.crops.names() == ["000001-6.png"]


def test_a_logo_is_read_after_teaching_and_a_restart_until_its_pictures_are_removed(tmp_path, cameras):
    rng = Rng(5)
    throws = [photo(PAW_FOR_SIX, FACES, rng) for _ in range(10)]

    def read_right(reader):
        readings = [reader.read(picture, EDGE, len(FACES)) for picture in throws]
        return sum(reading.sure and reading.faces == FACES for reading in readings)

    def reader_of(visit):
        visit.post("/workshop/leave")
        visit.sees(throws[0])
        return visit.loop.setup.reader

    assert read_right(Reader()) <= 2
    with opened(tmp_path, cameras) as services:
        visit = Visit(services)
        visit.post("/teaching/empty", photo(PAW_FOR_SIX, [], rng))
        assert visit.post("/teaching/show", photo(PAW_FOR_SIX, [6] * 3, rng), mark="6")["kept"] == 3
        assert read_right(reader_of(visit)) >= 8
    with opened(tmp_path, cameras) as services:
        visit = Visit(services)
        assert read_right(reader_of(visit)) >= 8
        visit.post("/teaching/remove", names=services.learning.crops.names())
        assert read_right(reader_of(visit)) <= 2


def test_the_server_does_not_import_scikit_learn():
    check = "import sys, companion.cli.serve; sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
