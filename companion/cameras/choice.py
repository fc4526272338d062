"""Makes a camera from the name that the user gives."""

from collections.abc import Generator
from pathlib import Path
from urllib.parse import urlsplit

from companion.cameras.camera import Camera, CameraFault
from companion.cameras.controls import Controls
from companion.cameras.live import LiveCamera
from companion.cameras.pi import PiCamera, ribbon_camera_number
from companion.cameras.pushed import PushedCamera
from companion.cameras.simulated import SimulatedTable
from companion.cameras.video import VideoFile
from companion.cameras.webcam import Stream, Webcam
from companion.messages import Refusal, msg
from companion.vision.reader.reading import Picture

BOARD_MODEL = Path("/proc/device-tree/model")
STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps")
WEBCAM_INDEXES = range(100)  # OpenCV takes the hundreds for the name of a driver.


def on_a_pi() -> bool:
    return BOARD_MODEL.exists() and b"Raspberry Pi" in BOARD_MODEL.read_bytes()


def camera_named(name: str) -> Camera:
    """The camera for `auto`, `pi`, `sim`, `push`, a webcam index, a URL or a video file. Opens no device."""
    match name:
        case "auto":
            return AnyRealCamera()
        case "pi":
            return PiCamera()
        case "sim":
            return SimulatedTable()
        case "push":
            return PushedCamera()
        case _ if name.isdecimal():
            return webcam_numbered(int(name))
        case _ if "://" in name:
            return stream_at(name)
    video = VideoFile(name)
    video.check()
    return video


def webcam_numbered(index: int) -> Webcam:
    if index not in WEBCAM_INDEXES:
        raise Refusal(msg("There is no webcam {index}. The first one is 0.", index=index))
    return Webcam(index)


def stream_at(url: str) -> Stream:
    try:
        address = urlsplit(url)
    except ValueError:
        address = urlsplit("")
    if address.scheme not in STREAM_SCHEMES or not address.hostname:
        raise Refusal(msg("A camera's address looks like http://phone:8080/video or rtsp://phone/live."))
    return Stream(url)


class AnyRealCamera(LiveCamera):
    """The Pi's camera if there is one, or else the first webcam. It chooses anew each time it is opened."""

    def pictures(self) -> Generator[Picture, None, None]:
        try:
            ribbon_camera_number()
        except CameraFault as no_pi_camera:
            yield from webcam_in_place_of(no_pi_camera, self.controls)
        else:
            yield from PiCamera(self.controls).pictures()


def webcam_in_place_of(no_pi_camera: CameraFault, controls: Controls) -> Generator[Picture, None, None]:
    try:
        yield from Webcam(0, controls).pictures()
    except CameraFault as no_webcam:
        if not on_a_pi():
            raise
        raise CameraFault(msg("{pi} {webcam}", pi=no_pi_camera.message, webcam=no_webcam.message)) from None
