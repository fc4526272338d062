"""Finds the printed mat, `calibration/mat.svg`, by the markers beside its field.

They are ArUco's, but OpenCV 4.6 from PyPI has no `aruco`, and four known markers take little finding.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture
from companion.vision.tray.geometry import WHOLE_PICTURE, Corners, Point, in_order, is_a_tray

# In millimetres on the mat.
FIELD = ((34, 2), (226, 2), (226, 188), (34, 188))
STOP = (204, 166)
MARKER_SIDE = 20
MARKERS = {  # The top left of each, and its cells within a black border, row by row.
    (3, 3): ".#.. #.#. ##.. ##.#",
    (237, 3): "#### .... .##. .#.#",
    (237, 167): "##.. ##.. ##.# ..#.",
    (3, 167): ".##. .##. #.## #..#",
}
FEWEST_MARKERS = 3
CELLS = 6
SMALLEST_MARKER = 3 * CELLS  # Pixels.

_SQUARE = np.array(WHOLE_PICTURE, np.float32)


class Mat(NamedTuple):
    corners: Corners
    stop: Point


def find_mat(picture: Picture) -> Mat | None:
    markers = dict(_markers_in(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)))
    if len(markers) < FEWEST_MARKERS:
        return None
    printed = np.concatenate([_SQUARE * MARKER_SIDE + place for place in markers])
    matrix, _ = cv2.findHomography(printed, np.concatenate(list(markers.values())))
    if matrix is None:
        return None
    seen = cv2.perspectiveTransform(np.array([[*FIELD, STOP]], np.float32), matrix)[0] / picture.shape[1::-1]
    *corners, stop = ((float(x), float(y)) for x, y in np.clip(seen, 0, 1))
    return Mat(in_order(corners), stop) if is_a_tray(in_order(corners)) else None


def black_cells(code: str) -> Floats:
    return np.pad([[cell == "#" for cell in row] for row in code.split()], 1, constant_values=True)


def _markers_in(grey: Floats) -> Iterator[tuple[tuple[int, int], Floats]]:
    """Yields each marker's place on the mat, and its corners in the picture, clockwise from its top left."""
    known = {black_cells(code).tobytes(): place for place, code in MARKERS.items()}
    for corners in _dark_quadrangles(grey):
        squared = cv2.getPerspectiveTransform(corners, _SQUARE * 5 * CELLS - 0.5)
        cells = cv2.warpPerspective(grey, squared, (5 * CELLS, 5 * CELLS))[2::5, 2::5]
        is_black = cells < cells.min() / 2 + cells.max() / 2
        for turns in range(4):
            if place := known.get(np.rot90(is_black, turns).tobytes()):
                yield place, np.roll(corners, -turns, axis=0)


def _dark_quadrangles(grey: Floats) -> Iterator[Floats]:
    is_dark = grey < 0.75 * cv2.blur(grey, (len(grey) // 8 + 1,) * 2)
    outlines, _ = cv2.findContours(is_dark.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for outline in outlines:
        if cv2.contourArea(outline) >= SMALLEST_MARKER**2:
            corners = cv2.approxPolyDP(outline, 0.04 * cv2.arcLength(outline, True), True).reshape(-1, 2)
            if len(corners) == 4:
                yield np.array(in_order((x, y) for x, y in corners), np.float32)
