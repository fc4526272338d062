import sys
from contextlib import closing
from itertools import islice
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from companion.cameras.camera import CameraFault
from companion.cameras.choice import camera_named
from companion.cameras.controls import SETTLING
from companion.cameras.lens import USUAL_POSITION
from companion.cameras.pi import PiCamera
from companion.table.setup.calibration import Calibration, Stage
from companion.vision.reader.network import Model
from companion.vision.tray.geometry import WHOLE_PICTURE
from tests.cameras.signatures import Checked

BLUE, GREEN, RED = 200, 100, 30
IN_MEMORY = {"RGB888": (BLUE, GREEN, RED), "XBGR8888": (RED, GREEN, BLUE, 255)}
MODULE_3_MODES = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
RIBBON = {"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0}
USB = {"Id": "/base/scb/pcie@7d500000/usb@0,0-1.3:1.0", "Num": 0}
CONTROLS = """FrameDurationLimits AfMode AfTrigger LensPosition ExposureTime AnalogueGain AwbEnable
    ColourGains AeFlickerMode AeFlickerPeriod""".split()  # noqa: SIM905
IDLE, SCANNING, FOCUSED, FAILED = range(4)
LATENCY = 3  # Frames before the lens obeys.


class Motor:
    """A lens as libcamera drives it. During a scan, and after one that fails, it is far from sharp."""

    def __init__(self):
        self.sharp_at, self.scan_frames, self.ending = 3.0, 20, FOCUSED
        self.position, self.state, self._frames_left, self._on_their_way = 1.0, IDLE, 0, [{}] * LATENCY

    def step(self, controls):
        controls, *self._on_their_way = *self._on_their_way, controls
        if controls.get("AfMode") == 0:
            self.position, self.state = controls["LensPosition"], IDLE
        elif (controls.get("AfMode"), controls.get("AfTrigger")) == (1, 0) and self.state != SCANNING:
            self.position, self.state, self._frames_left = 11.0, SCANNING, self.scan_frames
        self._frames_left -= 1
        if self.state == SCANNING and self._frames_left == 0:
            self.position, self.state = self.sharp_at if self.ending == FOCUSED else 0.0, self.ending


class Picamera2:
    """A Camera Module 3, and libcamera's hold on it. No capture may wait for ever."""

    def __init__(self):
        self.attached, self.formats, self.sensor_modes = [RIBBON], list(IN_MEMORY), MODULE_3_MODES
        self.camera_controls = dict.fromkeys(CONTROLS) | {"AnalogueGain": (1.12, 16.0, 1.0)}
        self.metadata = {"ExposureTime": 20000, "AnalogueGain": 2.0, "ColourGains": (1.5, 1.8), "Lux": 400}
        self.busy = self.frozen = self.is_acquired = False
        self.lens, self.leaks = Motor(), 0
        self.calls, self.controls, self._unsent = [], {}, {}

    def acquire(self):
        if self.busy or self.is_acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.is_acquired = True

    def release(self):
        self.is_acquired = False

    def global_camera_info(self):
        return self.attached

    def __call__(self, camera_num):
        if self.busy or self.is_acquired:
            self.leaks += 1
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.calls.append(f"open {camera_num}")
        return self

    def create_video_configuration(self, *, main, sensor, controls):
        return {"main": main, "sensor": sensor, "controls": controls}

    def configure(self, camera_config):
        self.config = camera_config
        self.set_controls(camera_config["controls"])
        if self.config["main"]["format"] not in self.formats:
            self.config["main"]["format"] = "NV12"

    def camera_configuration(self):
        return self.config

    def set_controls(self, controls):
        if not self.camera_controls.keys() >= controls.keys():
            raise RuntimeError("Control is not advertised by libcamera")
        self.controls |= controls
        self._unsent |= controls

    def start(self):
        self.calls.append("start")

    def capture_metadata(self, wait):
        if self.frozen:
            raise TimeoutError
        self.lens.step(self._unsent)
        self._unsent = {}
        return self.metadata | {"AfState": self.lens.state, "LensPosition": self.lens.position}

    def capture_array(self, name, wait):
        self.capture_metadata(wait)
        return np.array([[IN_MEMORY[self.config[name]["format"]]]], np.uint8)

    def cancel_all_and_flush(self):
        self.calls.append("cancel")

    def close(self):
        self.calls.append("close")


@pytest.fixture
def module(monkeypatch):
    camera = Picamera2()
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Checked(camera)))
    manager = SimpleNamespace(singleton=lambda: SimpleNamespace(cameras=[camera]))
    monkeypatch.setitem(sys.modules, "libcamera", SimpleNamespace(CameraManager=manager))
    return camera


def first_pixel(camera=None):
    with closing((camera or PiCamera()).frames()) as frames:
        return tuple(next(frames).picture[0, 0])


@pytest.mark.parametrize("offered", IN_MEMORY)
def test_pictures_are_blue_green_red_whatever_the_camera_offers(module, offered):
    module.formats = [offered]
    assert first_pixel() == (BLUE, GREEN, RED)


def test_the_smallest_mode_with_the_whole_view_is_used_and_not_trimmed(module):
    first_pixel()
    assert module.config["sensor"] == {"output_size": (2304, 1296), "bit_depth": 10}
    assert module.config["main"]["size"] == (1280, 720)


def test_focus_is_found_once_and_held(module):
    first_pixel()
    assert (module.controls["AfMode"], module.controls["LensPosition"]) == (0, 3.0)


@pytest.mark.parametrize("trouble", [{"ending": FAILED}, {"scan_frames": 10**6}])
def test_a_lens_that_finds_no_focus_is_set_for_the_usual_height(module, trouble):
    vars(module.lens).update(trouble)
    assert first_pixel() == (BLUE, GREEN, RED)
    assert (module.controls["AfMode"], module.controls["LensPosition"]) == (0, USUAL_POSITION)


@pytest.fixture
def running(module):
    """The controls of a camera that has long been on, and a way to let frames pass."""
    camera = PiCamera()
    with closing(camera.pictures()) as pictures:

        def wait(frames=4 * SETTLING):
            list(islice(pictures, frames))

        wait()
        yield camera.controls, wait


@pytest.mark.parametrize("scan_frames", [20, 3 * SETTLING])
def test_each_step_of_a_calibration_focuses_again_and_the_last_waits_for_the_lens(
    module, running, scan_frames
):
    (controls, wait), lens, felt = running, module.lens, np.full((120, 160, 3), 90, np.uint8)
    lens.scan_frames, lens.sharp_at = scan_frames, 2.0
    calibration = Calibration(controls, Model.load())
    wait()
    assert lens.position == 2.0
    lens.sharp_at = 4.0
    calibration.mark(WHOLE_PICTURE, None)
    wait()
    assert lens.position == 4.0
    lens.sharp_at = 5.0
    calibration.record_empty(felt)
    for _ in range(40):
        wait(5)
        calibration.see(felt)
        assert calibration.stage is Stage.SETTLING or lens.position == 5.0
    assert calibration.profile().controls["LensPosition"] == 5.0


def test_a_scan_that_fails_leaves_the_lens_where_it_was_last_sharp(module, running):
    (controls, wait), module.lens.ending = running, FAILED
    controls.settle()
    wait()
    assert (controls.held["LensPosition"], module.lens.position) == (3.0, 3.0)


def test_the_camera_is_given_back_what_it_settled_on_and_can_be_let_go(module, running):
    controls, wait = running
    controls.settle()
    wait()
    held = {"ExposureTime": 20000, "AnalogueGain": 2.0, "ColourGains": (1.5, 1.8), "AwbEnable": False}
    assert module.controls.items() >= held.items()
    controls.make_automatic()
    wait()
    assert module.controls.items() >= {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}.items()


@pytest.mark.parametrize(("hertz", "flicker"), [("", 10000), ("50", 10000), ("60", 8333)])
def test_flicker_is_avoided_and_a_frame_lasts_a_whole_number_of_them(module, monkeypatch, hertz, flicker):
    monkeypatch.setenv("DICE_COMPANION_MAINS_HERTZ", hertz)
    first_pixel()
    assert (module.controls["AeFlickerMode"], module.controls["AeFlickerPeriod"]) == (1, flicker)
    assert module.controls["FrameDurationLimits"] == (4 * flicker, 4 * flicker)


@pytest.mark.parametrize(
    ("saved", "held"),
    [
        ((14000, 2.0), (10000, 2.8)),
        ((6000, 2.0), (10000, 1.2)),
        ((33000, 4.0), (30000, 4.4)),
        ((17000, 1.2), (10000, 2.04)),  # The gain cannot go low enough for the nearer one.
        ((3000, 1.2), (3000, 1.2)),  # A whole flicker would burn the picture out.
    ],
)
def test_a_held_exposure_is_whole_flickers_and_as_bright(module, running, saved, held):
    controls, wait = running
    controls.hold({"ExposureTime": saved[0], "AnalogueGain": saved[1]})
    wait(1)
    assert (module.controls["ExposureTime"], module.controls["AnalogueGain"]) == pytest.approx(held)


def test_trying_a_busy_camera_leaks_nothing_and_it_opens_once_it_is_free(module):
    module.busy = True
    with pytest.raises(CameraFault, match="another program"):
        first_pixel()
    module.busy = False
    assert (first_pixel(), module.leaks) == ((BLUE, GREEN, RED), 0)


def test_controls_that_the_camera_lacks_are_left_alone(module):
    module.camera_controls, camera = {}, PiCamera()
    camera.controls.hold({"ExposureTime": 20000, "LensPosition": 2, "RedGain": 1, "BlueGain": 1})
    assert first_pixel(camera) == (BLUE, GREEN, RED)


def test_a_frozen_camera_is_cancelled_before_it_is_closed_and_can_be_reopened(module):
    camera, module.frozen = PiCamera(), True
    with pytest.raises(CameraFault, match="frozen"):
        first_pixel(camera)
    assert module.calls[-2:] == ["cancel", "close"]
    module.frozen = False
    assert first_pixel(camera) == (BLUE, GREEN, RED)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ({"attached": []}, "No Pi camera"),
        ({"attached": [USB]}, "No Pi camera"),
        ({"busy": True}, "another program"),
        ({"formats": []}, "NV12"),
    ],
)
def test_faults_name_their_cause(module, trouble, cause):
    vars(module).update(trouble)
    with pytest.raises(CameraFault, match=cause):
        first_pixel()


@pytest.mark.parametrize(
    "misuse",
    [lambda camera: camera.capture_array("main", timeout=1), lambda camera: camera.capture_picture()],
)
def test_the_double_refuses_what_the_real_library_would(misuse):
    with pytest.raises((TypeError, AttributeError)):
        misuse(Checked(Mock()))


def test_a_missing_library_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraFault, match="apt install python3-picamera2"):
        first_pixel()


def test_auto_prefers_the_pi_camera(module):
    assert first_pixel(camera_named("auto")) == (BLUE, GREEN, RED)
