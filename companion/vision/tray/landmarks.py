"""The edges of the empty tray, too coarse to be a picture of anything, by which a moved camera is noticed."""

from typing import Annotated

import cv2
import numpy as np
from msgspec import Meta

from companion.vision.reader.patches import rescaled
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture

SIDE = 64
Landmarks = Annotated[bytes, Meta(min_length=SIDE**2, max_length=SIDE**2)]  # Signed, row by row.

EDGE = 8  # Fainter than this is the cloth, or noise.
FEWEST_EDGES = 60  # On a side. With fewer there is nothing to go by.
IN_PLACE = 0.5  # A correlation.
STILL = 6  # A smaller change of the edges is no motion.

_Y, _X = np.mgrid[:SIDE, :SIDE].reshape(2, -1) - (SIDE - 1) / 2
_SIDES = [
    outward >= np.maximum(abs(along), SIDE / 4)
    for outward, along in ((_X, _Y), (-_X, _Y), (_Y, _X), (-_Y, _X))
]


def landmarks_of(picture: Picture) -> Landmarks:
    """A coarse map of a picture's edges, on a logarithmic scale so that it is the same in any light."""
    grey = cv2.cvtColor(rescaled(picture, 4 * SIDE / picture.shape[1]), cv2.COLOR_BGR2GRAY)
    tones = np.log(cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) + 10)
    edges = cv2.GaussianBlur(tones, (0, 0), 0.8) - cv2.GaussianBlur(tones, (0, 0), 2.5)
    return np.clip(edges * 255, -127, 127).astype(np.int8).tobytes()


def is_displaced(recorded: Landmarks, now: Landmarks) -> bool:
    """Whether the camera or tray has moved, so that two sides' edges differ. An arm hides only one side's."""
    then, seen = (np.clip(_unpacked(each), -2 * EDGE, 2 * EDGE) for each in (recorded, now))
    marked = [edges for side in _SIDES if (edges := side & (abs(then) > EDGE)).sum() >= FEWEST_EDGES]
    return sum(_correlation(then[edges], seen[edges]) < IN_PLACE for edges in marked) >= 2


def is_still(before: Landmarks, now: Landmarks) -> bool:
    return bool(np.percentile(abs(_unpacked(before) - _unpacked(now)), 98) < STILL)


def _unpacked(landmarks: Landmarks) -> Floats:
    return np.frombuffer(landmarks, np.int8).astype(np.float32)


def _correlation(these: Floats, those: Floats) -> float:
    return float(these @ those / (np.linalg.norm(these) * np.linalg.norm(those) + 1))
