from itertools import islice

import cv2
import numpy as np
import pytest

from companion.cameras import controls as timing
from companion.cameras.choice import camera_named
from companion.cameras.controls import Controls
from companion.cameras.knobs import NoKnobs

SETTLED = timing.SETTLING + timing.TAKING_EFFECT + 2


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
    list(controls.applied_during(NoKnobs(), [np.zeros((16, 16, 3), np.uint8)] * SETTLED))
    assert (controls.held, controls.is_settling) == ({}, False)


def test_a_webcam_that_has_long_been_automatic_is_still_given_time_to_settle(plug_in):
    controls, pictures = plug_in(Uvc())
    tone_after(SETTLED, pictures)
    controls.settle()
    tone_after(timing.SETTLING - 1, pictures)
    assert controls.held == {}
