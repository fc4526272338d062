"""A die cut out of its picture, with what it shows. Nothing else of a picture is ever kept."""

from dataclasses import dataclass
from functools import partial
from math import dist

import cv2
import numpy as np

from companion.vision.reader.detections import detect
from companion.vision.reader.marks import NO_DIE, plain_mark
from companion.vision.reader.network import Model
from companion.vision.reader.patches import DIE_SIZE, View, rescaled
from companion.vision.reader.poses import Floats, Poses, scaled, sizes
from companion.vision.reader.reading import Picture
from companion.vision.reader.second_opinion import checked_searches
from companion.vision.reader.selection import FAINT, SURE
from companion.vision.reader.taught import NamedFace, descriptors_of

SPAN = 2.4  # In edges: the die, its sides and its shadow.
LARGEST_EDGE = 56  # Pixels. More would only take room.
NAMES = "123456LCR"
ENOUGH = 3  # Crops of a face, for it to be read without asking.


@dataclass(frozen=True, eq=False)
class Crop:
    picture: Picture
    pose: Floats  # Of the face that is up, in the crop's own pixels.
    mark: str  # Of NAMES. A logo has the mark that it stands in for.

    @property
    def edge(self) -> float:
        return float(sizes(self.pose[None])[0])


def named_face(crop: Crop, model: Model) -> NamedFace:
    """A crop as a taught example, with its face located anew, as this model would locate it in play."""
    *_, found = detect(crop.picture, crop.edge, partial(checked_searches, model=model))
    seen = (each for each in found.detections if each.presence > FAINT)
    own = next((each for each in seen if dist((each.x, each.y), crop.pose[:, 2]) < crop.edge / 2), None)
    is_known = own and own.confidence >= SURE and plain_mark(own.mark) == crop.mark
    picture, (pose,) = zoomed(crop.picture, (own or crop).pose[None], DIE_SIZE / crop.edge)
    return NamedFace(
        crop.mark, descriptors_of(View(picture), pose), own.mark if own else NO_DIE, is_hard=not is_known
    )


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
