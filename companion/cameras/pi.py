"""The Raspberry Pi's ribbon camera, through picamera2."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import repeat
from typing import Any, cast

import cv2

from companion.cameras.camera import CameraFault
from companion.cameras.knobs import MANUAL_FOCUS, PiKnobs
from companion.cameras.live import LiveCamera
from companion.cameras.video4linux import nodes
from companion.messages import msg
from companion.vision.reader.reading import Picture

Picamera2 = Any  # The library has no type information, and is imported only when a Pi's camera is wanted.

WIDTH = 1280  # A multiple of 128 needs no padding on any Pi.
FRAME_MICROSECONDS = 33_333
CAPTURE_SECONDS = 1.5
FOCUS_SECONDS = 5.0

# Format names read backwards: RGB888 is blue, green, red in memory. A camera may substitute another.
WANTED_FORMAT = "RGB888"
CONVERSIONS = {"BGR888": cv2.COLOR_RGB2BGR, "XBGR8888": cv2.COLOR_RGBA2BGR, "XRGB8888": cv2.COLOR_BGRA2BGR}
FALLBACK_FORMAT = "XBGR8888"


class PiCamera(LiveCamera):
    def pictures(self) -> Generator[Picture, None, None]:
        with opened() as camera:
            conversion = CONVERSIONS.get(configure(camera))
            camera.start()
            focus_once(camera)
            for picture in self.controls.tending(PiKnobs(camera), map(capture, repeat(camera))):
                yield picture if conversion is None else cast(Picture, cv2.cvtColor(picture, conversion))


def has_a_ribbon_camera() -> bool:
    """Asks Linux and not picamera2, which is slow to load and may be busy on another thread."""
    return any(node.is_a_ribbon_camera for node in nodes())


def library() -> Picamera2:
    try:
        from picamera2 import Picamera2
    except ImportError:
        raise CameraFault(
            msg("The Pi camera's library is missing. Run: sudo apt install python3-picamera2")
        ) from None
    except ValueError:  # How a library built for another numpy fails.
        raise CameraFault(
            msg("The Pi camera's library does not fit this numpy. Delete .venv and start ./run again.")
        ) from None
    return Picamera2


def ribbon_camera_number() -> int:
    """Asked before opening, since a failed open leaks a file descriptor. USB cameras are left to `Webcam`."""
    for number, camera in enumerate(library().global_camera_info()):
        if "usb" not in camera["Id"].lower():
            return number
    raise CameraFault(msg("No Pi camera was found. Switch the Pi off and check the ribbon cable."))


@contextmanager
def opened() -> Iterator[Picamera2]:
    try:
        camera = library()(ribbon_camera_number())
    except (IndexError, RuntimeError) as error:
        raise CameraFault(msg("The Pi camera would not open. Is another program using it?")) from error
    try:
        yield camera
    finally:
        camera.cancel_all_and_flush()  # Or closing would wait behind a dead capture.
        camera.close()


def configure(camera: Picamera2) -> str:
    """Ask for the sensor's whole view, and return the pixel format that was granted."""
    mode = full_view(camera.sensor_modes)
    sensor_width, sensor_height = mode["size"]
    size = WIDTH, 2 * round(WIDTH * sensor_height / sensor_width / 2)
    sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]} if "bit_depth" in mode else {}
    controls = supported(camera, FrameDurationLimits=(FRAME_MICROSECONDS, FRAME_MICROSECONDS))
    for wanted in (WANTED_FORMAT, FALLBACK_FORMAT):
        main = {"size": size, "format": wanted}
        camera.configure(camera.create_video_configuration(main=main, sensor=sensor, controls=controls))
        granted: str = camera.camera_configuration()["main"]["format"]
        if granted == WANTED_FORMAT or granted in CONVERSIONS:
            return granted
    raise CameraFault(
        msg("The Pi camera offers only {format} pictures, which cannot be used.", format=granted)
    )


def full_view(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest mode that sees the most. Left to itself, picamera2 would choose one that crops."""

    def merit(mode: dict[str, Any]) -> tuple[int, int]:
        *_, seen_width, seen_height = mode.get("crop_limits", mode["size"])
        return seen_width * seen_height, -mode["size"][0]

    return max(modes, key=merit)


def supported(camera: Picamera2, **controls: object) -> dict[str, object]:
    return {name: value for name, value in controls.items() if name in camera.camera_controls}


def focus_once(camera: Picamera2) -> None:
    """Focus on the table and stay there: continuous focus would chase every hand."""
    if "AfMode" not in camera.camera_controls:
        return
    with suppress(TimeoutError):  # A soft picture is better than none.
        camera.autofocus_cycle(wait=FOCUS_SECONDS)
        position = camera.capture_metadata(wait=CAPTURE_SECONDS)["LensPosition"]
        camera.set_controls({"AfMode": MANUAL_FOCUS, "LensPosition": position})
    camera.cancel_all_and_flush()  # Captures would queue behind a cycle that never ended.


def capture(camera: Picamera2) -> Picture:
    try:
        return cast(Picture, camera.capture_array("main", wait=CAPTURE_SECONDS))
    except TimeoutError:
        raise CameraFault(
            msg("The Pi camera has frozen. If this goes on, switch the Pi off and reseat the ribbon cable.")
        ) from None
