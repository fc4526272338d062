import sys
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from companion.cameras import choice
from companion.cameras.camera import CameraFault
from companion.cameras.choice import camera_named
from companion.cameras.webcam import Stream, Webcam

GREY = np.full((48, 64, 3), 128, np.uint8)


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
    """The address of an MJPEG stream at /video."""
    stopping = Event()

    class Mjpeg(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/video":
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            jpeg = cv2.imencode(".jpg", GREY)[1].tobytes()
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            while not stopping.wait(0.002):
                self.wfile.write(head + jpeg + b"\r\n")
            return None

    with HTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        server.handle_error = lambda *_: None  # The camera hangs up in mid-stream.
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        stopping.set()
        server.shutdown()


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
    assert np.allclose(first_picture(Stream(f"http://{phone}/video")), GREY, atol=3)


def test_a_wrong_address_is_named_without_its_password(phone):
    with pytest.raises(CameraFault, match="No video comes from") as fault:
        first_picture(Stream(f"http://me:hush@{phone}/nothing"))
    assert fault.value.message.params == {"host": "127.0.0.1"}
