"""A die cut out of its picture, with what it shows. Nothing else of a picture is ever kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.reader.patches import rescaled
from companion.vision.reader.poses import Floats, Poses, sizes
from companion.vision.reader.reading import Face, Picture

SPAN = 2.4  # In edges: the die, its sides and its shadow.
LARGEST_EDGE = 56  # Pixels. More would only take room.
PIPS, LETTERS = "123456", "LCR"
FEWEST = 3  # Crops of each face: two to learn from, and one to hold back.
HELD_BACK = 4  # One in so many.


@dataclass(frozen=True, eq=False)
class Crop:
    picture: Picture
    pose: Floats  # Of the face that is up, in the crop's own pixels.
    mark: str  # Of PIPS or LETTERS. A logo has the mark that it stands in for.

    @property
    def edge(self) -> float:
        return float(sizes(self.pose[None])[0])


def mark_of(face: Face | str) -> str:
    """The dot of a letter die looks like any 1, and its star is a C."""
    return {".": "1", "*": "C"}.get(str(face), str(face))


def lacking(counts: Counter[str]) -> list[str]:
    """The faces of which there are too few crops.

    A judge that was shown only a family's sixes might learn that all their dice show six.
    """
    has_letters, has_pips = (any(counts[mark] for mark in marks) for marks in (LETTERS, PIPS[1:]))
    needed = PIPS + LETTERS if has_letters and has_pips else "1" + LETTERS if has_letters else PIPS
    return [mark for mark in needed if counts[mark] < FEWEST]


def split(crops: Sequence[Crop]) -> tuple[list[Crop], list[Crop]]:
    """Those to learn from, and those held back. Later crops do not move earlier ones across."""
    studied: list[Crop] = []
    held_back: list[Crop] = []
    seen = Counter[str]()
    for crop in crops:
        (held_back if seen[crop.mark] % HELD_BACK == 1 else studied).append(crop)
        seen[crop.mark] += 1
    return studied, held_back


def crop_of(picture: Picture, pose: Floats, mark: str) -> Crop:
    edge = float(sizes(pose[None])[0])
    side, centre = round(SPAN * edge), pose[:, 2].round()
    cut = cv2.getRectSubPix(picture, (side | 1, side | 1), tuple(map(float, centre)))
    pose = pose.copy()
    pose[:, 2] += side // 2 - centre
    small, poses = zoomed(np.asarray(cut, np.uint8), pose[None], min(1, LARGEST_EDGE / edge))
    return Crop(small, poses[0], mark)


def zoomed(picture: Picture, poses: Poses, scale: float) -> tuple[Picture, Poses]:
    return rescaled(picture, scale), scaled(poses, scale)


def scaled(poses: Poses, scale: float) -> Poses:
    """Where the poses are once their picture has been scaled."""
    poses = (poses * scale).astype(np.float32)
    poses[:, :, 2] += (scale - 1) / 2
    return poses
