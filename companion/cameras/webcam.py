"""Cameras that OpenCV opens: a USB or built-in webcam, and a stream on the network."""

import struct
import sys
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import cv2

from companion.cameras.backlog import without_backlog
from companion.cameras.camera import CameraFault
from companion.cameras.capture import opened, pictures_of
from companion.cameras.controls import Controls
from companion.cameras.knobs import NoKnobs, WebcamKnobs
from companion.cameras.live import LiveCamera
from companion.cameras.mains import mains_hertz
from companion.cameras.video4linux import nodes, webcam_node
from companion.messages import msg
from companion.vision.reader.reading import Picture

WIDTH, HEIGHT = 1280, 720
NETWORK_TIMEOUT_MS = 5000
DEVICES = Path("/dev")
# Video4Linux's VIDIOC_S_CTRL, V4L2_CID_POWER_LINE_FREQUENCY, and that control's values.
SET_CONTROL, POWER_LINE, POWER_LINES = 0xC008561C, 0x00980918, {50: 1, 60: 2}
# Without leave to use it, a webcam simply fails to open.
PERMISSIONS = {
    "darwin": msg("Or it is not allowed: turn on Terminal in System Settings, Privacy & Security, Camera."),
    "win32": msg("Or it is not allowed: let desktop apps use it in Settings, Privacy & security, Camera."),
}


def has_a_webcam() -> bool:
    """Whether there may be a webcam. Opens no device, so it is always true except on Linux."""
    return sys.platform != "linux" or any(node.is_a_webcam for node in nodes())


class Webcam(LiveCamera):
    def __init__(self, index: int, controls: Controls | None = None) -> None:
        super().__init__(controls)
        self.index = index

    def pictures(self) -> Generator[Picture, None, None]:
        missing = msg("Webcam {index} is not plugged in, or another program is using it.", index=self.index)
        if permission := PERMISSIONS.get(sys.platform):
            missing = msg("{problem} {advice}", problem=missing, advice=permission)
        if (node := webcam_node(self.index)) is None:
            raise CameraFault(missing)
        # Left to choose, OpenCV may take GStreamer, through which the controls cannot be held.
        with opened(node, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY) as capture:
            if not capture.isOpened():
                raise CameraFault(missing)
            _avoid_flicker(node)
            # Uncompressed, USB 2 carries only about ten frames a second at this size.
            capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
            with closing(WebcamKnobs(capture)) as knobs:
                yield from self.controls.applied_during(knobs, pictures_of(capture))
        raise CameraFault(
            msg("Webcam {index} sends no pictures: it was unplugged, or it is busy.", index=self.index)
        )


def _avoid_flicker(node: int) -> None:
    """Tells the webcam the mains frequency, if it has that control. OpenCV has no name for it."""
    if sys.platform == "linux" and (hertz := mains_hertz()):
        import fcntl

        with suppress(OSError), (DEVICES / f"video{node}").open("r+b", buffering=0) as device:
            fcntl.ioctl(device, SET_CONTROL, struct.pack("Ii", POWER_LINE, POWER_LINES[hertz]))


class Stream(LiveCamera):
    """A camera at an MJPEG or RTSP address, such as an old phone's."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url = url
        self.host = urlsplit(url).hostname or ""  # Faults are shown to all, and a URL may hold a password.
        self._has_answered = False

    def pictures(self) -> Generator[Picture, None, None]:
        opening = cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, NETWORK_TIMEOUT_MS
        reading = cv2.CAP_PROP_READ_TIMEOUT_MSEC, NETWORK_TIMEOUT_MS
        with opened(self.url, cv2.CAP_FFMPEG, *opening, *reading) as capture:
            self._has_answered |= capture.isOpened()
            if not self._has_answered:
                raise CameraFault(msg("No video comes from {host}. Check the address.", host=self.host))
            yield from self.controls.applied_during(NoKnobs(), without_backlog(pictures_of(capture)))
        raise CameraFault(msg("The video from {host} has stopped.", host=self.host))
