"""Finds the printed mat, `calibration/mat.svg`, by the ArUco markers beside its field."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.poses import Floats
from companion.vision.reading import Picture
from companion.vision.tray import WHOLE_PICTURE, Corners, Point, in_order, is_a_tray

# In millimetres on the mat.
FIELD = ((34, 2), (226, 2), (226, 188), (34, 188))
STOP = (204, 166)
MARKERS = {0: (3, 3), 1: (237, 3), 2: (237, 167), 3: (3, 167)}  # The top left of each.
MARKER_SIDE = 20
FEWEST_MARKERS = 3

DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


class Mat(NamedTuple):
    corners: Corners
    stop: Point


def find_mat(picture: Picture) -> Mat | None:
    markers = {number: outline for number, outline in _markers_in(picture).items() if number in MARKERS}
    if len(markers) < FEWEST_MARKERS:
        return None
    printed = np.concatenate([np.array(WHOLE_PICTURE) * MARKER_SIDE + MARKERS[number] for number in markers])
    matrix, _ = cv2.findHomography(printed.astype(np.float32), np.concatenate(list(markers.values())))
    if matrix is None:
        return None
    seen = cv2.perspectiveTransform(np.array([[*FIELD, STOP]], np.float32), matrix)[0] / picture.shape[1::-1]
    *corners, stop = ((float(x), float(y)) for x, y in np.clip(seen, 0, 1))
    return Mat(in_order(corners), stop) if is_a_tray(in_order(corners)) else None


def _markers_in(picture: Picture) -> dict[int, Floats]:
    if hasattr(cv2.aruco, "ArucoDetector"):
        outlines, numbers, _ = cv2.aruco.ArucoDetector(DICTIONARY).detectMarkers(picture)
    else:  # Before OpenCV 4.7.
        outlines, numbers, _ = vars(cv2.aruco)["detectMarkers"](picture, DICTIONARY)
    if numbers is None:
        return {}
    return {int(n): outline.reshape(4, 2) for n, outline in zip(numbers.ravel(), outlines, strict=True)}
