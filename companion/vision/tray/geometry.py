"""The part of the table on which dice count, and how it looks from straight above."""

from collections.abc import Iterable
from math import atan2, dist
from typing import Annotated, cast

import cv2
import numpy as np
from msgspec import Meta, Struct

from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture

Share = Annotated[float, Meta(ge=0, le=1)]
Point = tuple[Share, Share]  # Of a picture's width and height, so that it holds at any resolution.
Corners = tuple[Point, Point, Point, Point]  # Clockwise from the top left.

WHOLE_PICTURE: Corners = ((0, 0), (1, 0), (1, 1), (0, 1))
MARGIN = 0.04  # A die's top is above the floor, so by the rim it is seen beyond the corners.
SMALLEST_TRAY = 0.02  # Of the picture.
SHARPEST_CORNER = 0.5  # As a sine.
FOCAL_LENGTH = 0.8  # In picture widths: a view of 64 degrees, as most small cameras have.
AMPLE_DIE = 42  # Pixels. Larger dice are scaled down to this, since straightening costs by the pixel.


class Spot(Struct, frozen=True):
    x: float
    y: float
    radius: float

    def holds(self, x: float, y: float) -> bool:
        return dist((x, y), (self.x, self.y)) <= self.radius


def in_order(points: Iterable[Point]) -> Corners:
    points = list(points)
    x, y = np.mean(points, axis=0)
    first, second, third, fourth = sorted(points, key=lambda point: atan2(point[1] - y, point[0] - x))
    return first, second, third, fourth


def is_a_tray(corners: Corners) -> bool:
    """Whether the corners could be those of a large enough rectangle, seen in perspective."""
    sides = np.diff([complex(*corner) for corner in (*corners, corners[0])])
    turns = (sides.conjugate() * np.roll(sides, -1)).imag
    is_blunt = turns > SHARPEST_CORNER * abs(sides) * abs(np.roll(sides, -1))
    return bool(is_blunt.all() and turns.mean() >= SMALLEST_TRAY and abs(sides).max() < 5 * abs(sides).min())


def is_within(corners: Corners, point: Point) -> bool:
    return bool(cv2.pointPolygonTest(np.array(corners, np.float32), point, measureDist=False) >= 0)


class Straightener:
    """Cuts the tray out of pictures of one shape, and takes the camera's tilt out of it."""

    def __init__(self, corners: Corners, shape: tuple[int, ...], die_share: float | None = None) -> None:
        """`die_share` is a die's edge over the width of the straightened picture."""
        self._pixels = np.array(shape[1::-1], np.float32)
        self._is_idle = corners == WHOLE_PICTURE
        seen = np.array(corners, np.float32) * self._pixels
        size, margin = (self._pixels, 0.0) if self._is_idle else (_true_size(seen, self._pixels), MARGIN)
        size = size / (1 - 2 * margin)
        self.zoom = 1.0  # Below a half, pixels would be skipped.
        if die_share and not self._is_idle:
            self.zoom = float(np.clip(AMPLE_DIE / (die_share * size[0]), 0.5, 1))
        self.width, self.height = (max(1, round(float(side) * self.zoom)) for side in size)
        wanted = (margin + (1 - 2 * margin) * np.array(WHOLE_PICTURE)) * (self.width, self.height)
        self._matrix = cv2.getPerspectiveTransform(seen, wanted.astype(np.float32))

    def __call__(self, picture: Picture) -> Picture:
        if self._is_idle:
            return picture
        size = self.width, self.height
        return cast(
            Picture, cv2.warpPerspective(picture, self._matrix, size, borderMode=cv2.BORDER_REPLICATE)
        )

    def place_of(self, point: Point) -> tuple[float, float]:
        """Where a point of the camera's picture lies in the straightened one, in pixels."""
        x, y, depth = self._matrix @ (*(point * self._pixels), 1)
        return float(x / depth), float(y / depth)


def _true_size(seen: Floats, pixels: Floats) -> Floats:
    """The width and height of the rectangle that looks like this, such that it keeps its area in pixels."""
    rays = ((seen - pixels / 2) / (FOCAL_LENGTH * pixels.max())).astype(np.float32)
    sides = np.linalg.norm(cv2.getPerspectiveTransform(np.array(WHOLE_PICTURE, np.float32), rays), axis=0)[:2]
    return np.asarray(sides * np.sqrt(cv2.contourArea(seen) / sides.prod()))
