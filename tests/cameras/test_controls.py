from itertools import islice
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from companion.cameras import controls as timing
from companion.cameras.choice import camera_named
from companion.cameras.controls import Controls
from companion.cameras.knobs import NoKnobs, PiKnobs
from tests.cameras.signatures import Checked

SETTLED = timing.SETTLING + timing.TAKING_EFFECT + 2
MODULE_3 = {"ExposureTime", "AnalogueGain", "AwbEnable", "ColourGains", "AfMode", "AfTrigger", "LensPosition"}
METADATA = {"ExposureTime": 20000, "AnalogueGain": 2.0, "ColourGains": (1.5, 1.8), "LensPosition": 2.5}


class Uvc:
    """A webcam whose automatic exposure keeps the picture at 120."""

    def __init__(self, light=2.0, reports=None):
        self.light, self.reports = light, reports
        self.properties = {cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_AUTO_WB: 1}
        self.set = self.properties.__setitem__
        self.isOpened = self.release = lambda: True

    @property
    def is_automatic(self):
        return self.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == 3

    def get(self, name):
        if name == cv2.CAP_PROP_EXPOSURE:
            return self.reports or 120 / self.light
        return self.properties.get(name, -1)

    def read(self):
        tone = 120 if self.is_automatic else self.light * self.properties[cv2.CAP_PROP_EXPOSURE]
        return True, np.full((16, 16, 3), round(tone), np.uint8)


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(device):
        monkeypatch.setattr(cv2, "VideoCapture", lambda *_: device)
        camera = camera_named("0")
        return camera.controls, camera.pictures()

    return plug_in


def tone_after(frames, pictures):
    return list(islice(pictures, frames))[-1].mean()


def test_a_webcam_is_held_through_a_shadow_and_left_automatic_when_closed(plug_in):
    controls, pictures = plug_in(device := Uvc())
    controls.settle()
    assert tone_after(SETTLED, pictures) == 120
    assert not controls.is_settling
    assert controls.held.keys() == {"exposure", "white", "brightness"}  # Its lens is fixed.
    device.light = 1
    assert tone_after(30, pictures) == 60
    pictures.close()
    assert device.is_automatic


def test_settings_from_another_light_are_found_anew(plug_in):
    controls, pictures = plug_in(device := Uvc(light=0.5))
    controls.hold({"exposure": 60, "brightness": 121})
    assert tone_after(timing.LASTING, pictures) == 30
    assert tone_after(2 + SETTLED, pictures) == 120
    assert not device.is_automatic


def test_a_webcam_that_misreports_its_exposure_stays_automatic(plug_in):
    controls, pictures = plug_in(Uvc(reports=10))
    controls.settle()
    assert tone_after(SETTLED, pictures) == 120
    assert (controls.held, controls.is_settling) == ({}, False)


def test_a_camera_without_controls_settles_on_nothing():
    controls = Controls()
    controls.settle()
    list(controls.tending(NoKnobs(), [np.zeros((16, 16, 3), np.uint8)] * SETTLED))
    assert (controls.held, controls.is_settling) == ({}, False)


def pi_with(controls):
    camera = Mock(spec=["capture_metadata", "set_controls"], camera_controls=controls)
    camera.capture_metadata.return_value = METADATA | {"Lux": 400}
    return camera, PiKnobs(Checked(camera))


def test_the_pi_is_given_back_what_it_settled_on_and_can_be_let_go():
    camera, knobs = pi_with(MODULE_3)
    knobs.turn_to(knobs.settings())
    camera.set_controls.assert_called_with(METADATA | {"AwbEnable": False, "AfMode": 0})
    knobs.turn_to({})
    camera.set_controls.assert_called_with(
        {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True, "AfMode": 1, "AfTrigger": 0}
    )


def test_the_pi_is_not_given_controls_that_it_lacks():
    camera, knobs = pi_with({"ExposureTime"})
    knobs.turn_to(METADATA | {"RedGain": 1, "BlueGain": 1})
    camera.set_controls.assert_called_with({"ExposureTime": 20000})
