"""The Raspberry Pi's ribbon camera, through picamera2."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any, cast

import cv2

from companion.cameras.camera import CameraFault
from companion.cameras.knobs import FLICKERS_A_FRAME, PiKnobs, supported
from companion.cameras.live import LiveCamera
from companion.cameras.mains import mains_hertz
from companion.cameras.video4linux import nodes
from companion.messages import msg
from companion.vision.reader.reading import Picture

Picamera2 = Any  # The library has no type information, and is imported only when a Pi's camera is wanted.

WIDTH = 1280  # A multiple of 128 needs no padding on any Pi.
CAPTURE_SECONDS = 1.5
USUAL_HERTZ = 50
FLICKER_AS_TOLD = 1  # An AeFlickerMode.

# Format names read backwards: RGB888 is blue, green, red in memory. A camera may substitute another.
WANTED_FORMAT = "RGB888"
CONVERSIONS = {"BGR888": cv2.COLOR_RGB2BGR, "XBGR8888": cv2.COLOR_RGBA2BGR, "XRGB8888": cv2.COLOR_BGRA2BGR}
FALLBACK_FORMAT = "XBGR8888"


class PiCamera(LiveCamera):
    def pictures(self) -> Generator[Picture, None, None]:
        flicker = 1_000_000 // (2 * (mains_hertz() or USUAL_HERTZ))  # Lamps dim twice in each cycle.
        with opened() as camera:
            conversion = CONVERSIONS.get(configure(camera, flicker))
            camera.start()
            knobs = PiKnobs(camera, flicker)
            knobs.focus()
            for picture in self.controls.applied_during(knobs, map(capture, repeat(camera))):
                yield picture if conversion is None else cast(Picture, cv2.cvtColor(picture, conversion))


def has_a_ribbon_camera() -> bool:
    """Whether Linux lists a ribbon camera. picamera2 is slow to load, and may be busy on another thread."""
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
    """picamera2's number for the first camera not on USB. Ask first: a failed open leaks a descriptor."""
    for number, camera in enumerate(library().global_camera_info()):
        if "usb" not in camera["Id"].lower():
            return number
    raise CameraFault(msg("No Pi camera was found. Switch the Pi off and check the ribbon cable."))


def check_free(number: int) -> None:
    """Raises `RuntimeError` if the camera is busy. Asks libcamera, as picamera2 would leak a descriptor."""
    from libcamera import CameraManager

    camera = CameraManager.singleton().cameras[library().global_camera_info()[number]["Num"]]
    camera.acquire()
    camera.release()


@contextmanager
def opened() -> Iterator[Picamera2]:
    try:
        check_free(number := ribbon_camera_number())
        camera = library()(number)
    except (IndexError, RuntimeError) as error:
        raise CameraFault(msg("The Pi camera would not open. Is another program using it?")) from error
    try:
        yield camera
    except TimeoutError:
        raise CameraFault(
            msg("The Pi camera has frozen. If this goes on, switch the Pi off and reseat the ribbon cable.")
        ) from None
    finally:
        camera.cancel_all_and_flush()  # Or closing would wait behind a dead capture.
        camera.close()


def configure(camera: Picamera2, flicker: int) -> str:
    """Ask for the sensor's whole view, and return the pixel format that was granted."""
    mode = full_view(camera.sensor_modes)
    sensor_width, sensor_height = mode["size"]
    size = WIDTH, 2 * round(WIDTH * sensor_height / sensor_width / 2)
    sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]} if "bit_depth" in mode else {}
    frame = FLICKERS_A_FRAME * flicker
    controls = supported(
        camera, FrameDurationLimits=(frame, frame), AeFlickerMode=FLICKER_AS_TOLD, AeFlickerPeriod=flicker
    )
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
    """The smallest sensor mode with the widest view. picamera2 would choose one that crops."""

    def merit(mode: dict[str, Any]) -> tuple[int, int]:
        *_, seen_width, seen_height = mode.get("crop_limits", mode["size"])
        return seen_width * seen_height, -mode["size"][0]

    return max(modes, key=merit)


def capture(camera: Picamera2) -> Picture:
    return cast(Picture, camera.capture_array("main", wait=CAPTURE_SECONDS))
