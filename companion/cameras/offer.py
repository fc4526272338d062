"""The cameras that the page may choose between, and which of them can work on this machine."""

from collections.abc import Mapping
from enum import StrEnum, auto

from companion.cameras.camera import Camera
from companion.cameras.choice import AnyRealCamera, camera_named, on_a_pi
from companion.cameras.pi import PiCamera, has_a_ribbon_camera
from companion.cameras.pushed import PushedCamera
from companion.cameras.simulated import SimulatedTable
from companion.cameras.webcam import Webcam, has_a_webcam

Cameras = Mapping[str, Camera | None]  # Keyed by the name of each one's calibration. None is typing only.


class Kind(StrEnum):
    PI = auto()
    WEBCAM = auto()
    PHONE = auto()
    OTHER = auto()  # A film or a stream.
    TYPING = auto()
    SIMULATED = auto()


def cameras_for(flag: str) -> Cameras:
    """The cameras to choose between for a value of `--camera`, with the one that it names first."""
    others: Cameras = {"phone": PushedCamera(), "none": None}
    if flag == "none":
        return {"none": None}
    if flag == "sim" or (flag == "auto" and not on_a_pi()):
        return {"sim": camera_named("sim"), "webcam": camera_named("0"), **others}
    if flag == "auto":
        return {"camera": AnyRealCamera(), "webcam": camera_named("0"), **others, "sim": camera_named("sim")}
    if flag == "push":
        return {"camera": PushedCamera(), "none": None}
    return {"camera": camera_named(flag), **others}


def kind_of(camera: Camera | None) -> Kind:
    match camera:
        case None:
            return Kind.TYPING
        case SimulatedTable():
            return Kind.SIMULATED
        case PushedCamera():
            return Kind.PHONE
        case Webcam():
            return Kind.WEBCAM
        case AnyRealCamera():
            return Kind.PI if has_a_ribbon_camera() else Kind.WEBCAM
        case PiCamera():
            return Kind.PI
    return Kind.OTHER


def offered(cameras: Cameras, has_https: bool) -> dict[Kind, str]:
    """The name of the first camera of each kind that can work."""
    first = {kind_of(cameras[name]): name for name in reversed(list(cameras))}
    can_work = {Kind.WEBCAM: has_a_webcam(), Kind.PHONE: has_https}
    return {kind: first[kind] for kind in Kind if kind in first and can_work.get(kind, True)}
