"""What calibration found out about a camera. A field may be added, with a default."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from companion.resources import CALIBRATION
from companion.store.optional_files import OptionalFile
from companion.vision.tray.geometry import Corners, Point, is_a_tray
from companion.vision.tray.landmarks import Landmarks


class Profile(Struct, frozen=True):
    format: Literal[1]
    corners: Corners
    stop: Point | None
    die_share: Annotated[float, Meta(gt=0, le=1)] | None  # Of the straightened picture's width.
    controls: dict[str, float]
    landmarks: Landmarks | None

    def encoded(self) -> bytes:
        return json.format(json.encode(self))


def profile_file(folder: Path, camera: str) -> OptionalFile[Profile]:
    return OptionalFile(folder, f"calibration-{camera}.json", _decoded)


def calibrated_cameras(folder: Path) -> list[str]:
    return sorted(path.stem.removeprefix("calibration-") for path in folder.glob("calibration-*.json"))


@cache
def default_profile() -> Profile:
    return _decoded((CALIBRATION / "default.json").read_bytes())


def _decoded(content: bytes) -> Profile:
    profile = json.decode(content, type=Profile)
    if not is_a_tray(profile.corners):
        raise ValueError(profile.corners)
    return profile
