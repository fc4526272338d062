import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from companion.cameras.camera import CameraFault
from companion.cameras.choice import camera_named
from companion.cameras.pi import PiCamera
from tests.cameras.signatures import Checked

BLUE, GREEN, RED = 200, 100, 30
IN_MEMORY = {"RGB888": (BLUE, GREEN, RED), "XBGR8888": (RED, GREEN, BLUE, 255)}
MODULE_3_MODES = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
RIBBON, USB = {"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}, {"Id": "/base/scb/pcie@7d500000/usb@0,0-1.3:1.0"}


class Picamera2:
    """A Camera Module 3. No capture may wait for ever."""

    def __init__(self):
        self.attached, self.formats, self.sensor_modes = [RIBBON], list(IN_MEMORY), MODULE_3_MODES
        self.camera_controls = {"FrameDurationLimits", "AfMode", "LensPosition"}
        self.busy = self.frozen = self.hunting = False
        self.calls, self.controls = [], {}

    def global_camera_info(self):
        return self.attached

    def __call__(self, camera_num):
        if self.busy:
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
        if not self.camera_controls >= controls.keys():
            raise RuntimeError("Control is not advertised by libcamera")
        self.controls |= controls

    def start(self):
        self.calls.append("start")

    def autofocus_cycle(self, wait):
        self.set_controls({"AfMode": 1})
        if self.hunting:
            raise TimeoutError

    def capture_metadata(self, wait):
        return {"LensPosition": 2.5}

    def capture_array(self, name, wait):
        if self.frozen:
            raise TimeoutError
        return np.array([[IN_MEMORY[self.config[name]["format"]]]], np.uint8)

    def cancel_all_and_flush(self):
        self.calls.append("cancel")

    def close(self):
        self.calls.append("close")


@pytest.fixture
def module(monkeypatch):
    camera = Picamera2()
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Checked(camera)))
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
    assert (module.controls["AfMode"], module.controls["LensPosition"]) == (0, 2.5)


def test_a_lens_that_finds_no_focus_still_gives_pictures(module):
    module.hunting = True
    assert first_pixel() == (BLUE, GREEN, RED)


def test_controls_that_the_camera_lacks_are_left_alone(module):
    module.camera_controls = set()
    assert first_pixel() == (BLUE, GREEN, RED)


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
