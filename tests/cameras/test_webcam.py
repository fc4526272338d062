import sys
from contextlib import closing
from itertools import accumulate
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from companion.cameras import backlog, choice, webcam
from companion.cameras.camera import CameraFault
from companion.cameras.choice import camera_named
from companion.cameras.webcam import Stream, Webcam
from tests.phone import GREY, streaming


@pytest.fixture
def device(monkeypatch):
    """The only camera that there is."""
    capture = Mock(spec=["isOpened", "set", "read", "release"])
    capture.read.return_value = True, GREY
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    monkeypatch.setitem(sys.modules, "picamera2", None)
    return capture


@pytest.fixture
def phone():
    with streaming() as phone:
        yield phone


def first_picture(camera):
    with closing(camera.frames()) as frames:
        return next(frames).picture


def test_a_webcam_gives_its_pictures_and_is_released(device):
    assert first_picture(Webcam(0)) is GREY
    device.release.assert_called_once()


def test_an_unplugged_webcam_is_a_fault(device):
    device.read.return_value = False, None
    with pytest.raises(CameraFault, match="unplugged"):
        first_picture(Webcam(0))


@pytest.mark.parametrize(
    ("on_a_pi", "cause"), [(False, "not plugged in"), (True, "Pi camera.*not plugged in")]
)
def test_auto_is_a_fault_until_a_real_camera_is_plugged_in(device, monkeypatch, on_a_pi, cause):
    monkeypatch.setattr(choice, "on_a_pi", lambda: on_a_pi)
    camera, device.isOpened.return_value = camera_named("auto"), False
    with pytest.raises(CameraFault, match=cause):
        first_picture(camera)
    device.isOpened.return_value = True
    assert first_picture(camera) is GREY


def test_a_stream_gives_its_pictures(phone):
    assert np.allclose(first_picture(Stream(f"http://{phone.address}/video")), GREY, atol=3)


def test_a_wrong_address_is_named_without_its_password(phone):
    with pytest.raises(CameraFault, match="No video comes from") as fault:
        first_picture(Stream(f"http://me:hush@{phone.address}/nothing"))
    assert fault.value.message.params == {"host": "127.0.0.1"}


def test_an_address_that_has_worked_is_not_called_wrong_after_a_cut(phone):
    stream = Stream(f"http://{phone.address}/video")
    next(stream.pictures())
    phone.is_cut.set()
    with pytest.raises(CameraFault, match="has stopped"):
        next(stream.pictures())
    phone.is_cut.clear()
    assert np.allclose(next(stream.pictures()), GREY, atol=3)


def test_the_backlog_of_a_stalled_stream_is_not_passed_on(phone, monkeypatch):
    """The clock is moved by the pictures as they arrive: dark ones are live, and white ones were held up."""
    live, stale, clock = [np.zeros_like(GREY)] * 60, [np.full_like(GREY, 255)] * 100, Mock()
    waits = [1 / 30] * 60 + [3.4] + [0.002] * 99 + [1 / 30] * 60
    clock.monotonic.side_effect = accumulate(waits)
    monkeypatch.setattr(backlog, "time", clock)
    phone.film = lambda: live + stale + live
    shades = []
    with pytest.raises(CameraFault, match="has stopped"):
        shades.extend(picture.max() for picture in Stream(f"http://{phone.address}/video").pictures())
    assert max(shades) < 9
    assert len(shades) > 100


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_where_a_webcam_needs_permission_the_fault_says_where_to_give_it(device, monkeypatch, platform):
    device.isOpened.return_value = False
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform=platform))
    with pytest.raises(CameraFault, match="Privacy"):
        first_picture(Webcam(0))
