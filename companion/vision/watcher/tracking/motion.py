"""What differs between two frames, leaving aside the light and a camera that drifts."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from math import sqrt
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.reader.reading import Die, Mask, Picture

Plane = NDArray[Any]  # A small picture, of whatever depth OpenCV made it.
Drift = NDArray[np.float64]  # 2 × 3: where each point of an earlier thumbnail lies in a later one.

NO_DRIFT: Drift = np.eye(2, 3)
MOMENT_SECONDS = 0.06  # Two frames, since some cameras send a frame twice.
MOST_FRAMES = 16  # In a moment, so that a clock that stands still fills no memory.
THUMBNAIL_PIXELS = 36_000  # At this size a die in a tray is still 6-30 pixels across.

# A tone is 100 times the logarithm of a level, so that a change of light is the same step everywhere.
# The offset quietens noise in the dark.
TONES = np.rint(100 * np.log(np.arange(256) / 24 + 1)).astype(np.uint8)
NO_STEP = 128  # Steps of tone are kept in bytes too, which is several times as quick.
SHADING_WIDTH = 15  # Pixels. Anything smoother than this is light, and not an object.
CONTRAST = 10  # Tones.
NOISE_TONES = 3
EDGE_SLACK = 0.35  # The share of an edge's contrast that a tremor may account for.
SPECK = 4  # Pixels.
MARGIN = 2  # Pixels at the sides, where any drift brings in something new.

GRID = 8
AGREEING_POINTS = 16  # More than dice or a hand can carry along.
STEADY = 0.1  # Pixels. Less drift than this is noise.
ENOUGH_STEPS = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03


class Thumbnail:
    """A small copy of a picture, on which frames are compared."""

    def __init__(self, small: Plane) -> None:
        self.small = small
        self.size = small.shape[1], small.shape[0]

    @cached_property
    def tones(self) -> Plane:
        return cv2.LUT(self.small, TONES)

    @cached_property
    def detail(self) -> Plane:
        """The tones without the shading."""
        return step_between(cv2.blur(self.tones, (SHADING_WIDTH, SHADING_WIDTH)), self.tones)

    @cached_property
    def edges(self) -> Plane:
        return gradient_of(self.tones)

    @cached_property
    def texture(self) -> Plane:
        """The detail as grey bytes, for optical flow."""
        return cv2.cvtColor(cv2.addWeighted(self.detail, 4, self.detail, 0, -3 * NO_STEP), cv2.COLOR_BGR2GRAY)


@dataclass(frozen=True)
class SeenFrame:
    picture: Picture
    seconds: float

    @cached_property
    def thumbnail(self) -> Thumbnail:
        picture = self.picture
        height, width = picture.shape[:2]
        scale = min(1.0, sqrt(THUMBNAIL_PIXELS / (height * width)))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        # Exact halving is the only fast way that OpenCV has to average pixels.
        while picture.shape[1] > 2 * size[0] and picture.shape[0] > 1:
            even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
            picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return Thumbnail(cv2.GaussianBlur(cv2.resize(picture, size), (3, 3), 0))

    @cached_property
    def scale(self) -> float:
        return float(self.thumbnail.size[0] / self.picture.shape[1])

    def around(self, dice: Iterable[Die], edges: float) -> Mask:
        area, scale = nowhere(self.thumbnail), self.scale
        for die in dice:
            centre = int(die.x * scale), int(die.y * scale)
            cv2.circle(area.view(np.uint8), centre, round(edges * die.size * scale), (1,), cv2.FILLED)
        return area


class Motion:
    """Compares the latest frame with the one of a moment ago, which is `earlier`."""

    def __init__(self, first: SeenFrame) -> None:
        self._recent = deque([first])

    @property
    def earlier(self) -> SeenFrame:
        return self._recent[0]

    @property
    def latest(self) -> SeenFrame:
        return self._recent[-1]

    def add(self, now: SeenFrame) -> bool:
        """Takes the next frame, and returns whether there is an earlier one to compare it with."""
        self._recent.append(now)
        while now.seconds - self._recent[1].seconds >= MOMENT_SECONDS or len(self._recent) > MOST_FRAMES:
            self._recent.popleft()
        return now.seconds - self.earlier.seconds >= MOMENT_SECONDS or len(self._recent) == MOST_FRAMES

    def moving(self, landmarks: Mask) -> Mask:
        return compare(self.earlier.thumbnail, self.latest.thumbnail, landmarks)[0]


def compare(before: Thumbnail, now: Thumbnail, landmarks: Mask) -> tuple[Mask, Drift]:
    """Where things have changed, and the camera's drift if that explains some of the difference.

    The search for a drift is slow, so it is made only if the table's `landmarks` seem to have shifted.
    """
    difference = _difference(before, now, NO_DRIFT)
    changed = _beyond_a_tremor(difference, now)
    may_have_drifted = changed.any() and _have_shifted(landmarks, before, difference)
    if may_have_drifted and (drift := drift_between(before, now)) is not None:
        despite_drift = _beyond_a_tremor(_difference(before, now, drift), now)
        if np.count_nonzero(despite_drift) < np.count_nonzero(changed):
            return despite_drift, drift
    return changed, NO_DRIFT


def _difference(before: Thumbnail, now: Thumbnail, drift: Drift) -> Plane:
    difference = channel_max(cv2.absdiff(warped(before.detail, drift, onto=now.detail), now.detail))
    difference[:MARGIN] = difference[-MARGIN:] = difference[:, :MARGIN] = difference[:, -MARGIN:] = 0
    return difference


def _beyond_a_tremor(difference: Plane, now: Thumbnail) -> Mask:
    changed: Mask = difference > CONTRAST
    if not changed.any():
        return changed
    return without_specks(difference > cv2.convertScaleAbs(now.edges, alpha=EDGE_SLACK, beta=CONTRAST))


def _have_shifted(landmarks: Mask, before: Thumbnail, difference: Plane) -> bool:
    shifted = difference[landmarks] > np.maximum(before.edges[landmarks] // 5, NOISE_TONES)
    return bool(np.count_nonzero(shifted) >= len(shifted) / 4)


def drift_between(before: Thumbnail, now: Thumbnail) -> Drift | None:
    """The camera's drift, if any, by optical flow on a grid. On plain felt, corners would all be on dice."""
    width, height = now.size
    steps = (np.arange(GRID) + 0.5) / GRID
    grid = np.array([(x * width, y * height) for x in steps for y in steps], np.float32)
    followed, found, _ = cv2.calcOpticalFlowPyrLK(
        before.texture, now.texture, grid, grid.copy(), winSize=(15, 15), criteria=ENOUGH_STEPS
    )
    found = found.ravel() == 1
    if found.sum() < AGREEING_POINTS:
        return None
    drift, agreeing = cv2.estimateAffinePartial2D(
        grid[found], followed[found], ransacReprojThreshold=0.7, maxIters=100
    )
    if drift is None or agreeing.sum() < AGREEING_POINTS:
        return None
    shifts = grid @ (drift - NO_DRIFT)[:, :2].T + drift[:, 2]
    return np.asarray(drift, np.float64) if abs(shifts).max() > STEADY else None


def warped(plane: Plane, drift: Drift, onto: Plane) -> Plane:
    """`plane` moved by the drift. What has come into view at the sides is taken from `onto`."""
    if drift is NO_DRIFT:
        return plane
    height, width = onto.shape[:2]
    return cv2.warpAffine(plane, drift, (width, height), onto.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def step_between(before: Plane, after: Plane) -> Plane:
    return cv2.addWeighted(after, 1, before, -1, NO_STEP)


def channel_min(colours: Plane) -> Plane:
    blue, green, red = cv2.split(colours)
    return cv2.min(cv2.min(blue, green), red)


def channel_max(colours: Plane) -> Plane:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def gradient_of(colours: Plane) -> Plane:
    return channel_max(cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, disc(1)))


def without_specks(mask: Mask, pixels: int = SPECK) -> Mask:
    labels = np.asarray(cv2.connectedComponents(mask.view(np.uint8))[1][mask], int)
    kept = mask.copy()
    kept[mask] = np.bincount(labels)[labels] > pixels
    return kept


def joined_to(seeds: Mask, mask: Mask) -> Mask:
    """The shapes of the mask that have a seed in them."""
    count, found = cv2.connectedComponents(mask.view(np.uint8))
    labels = np.asarray(found, np.int32)
    is_joined = np.zeros(count, bool)
    is_joined[labels[seeds & mask]] = True
    return is_joined.take(labels)


def nowhere(thumbnail: Thumbnail) -> Mask:
    return np.zeros(thumbnail.small.shape[:2], bool)


def dilated(mask: Mask, pixels: int) -> Mask:
    return cv2.dilate(mask.view(np.uint8), disc(pixels)).view(bool)


def eroded(mask: Mask, pixels: int) -> Mask:
    return cv2.erode(mask.view(np.uint8), disc(pixels)).view(bool)


@cache
def disc(radius: int) -> Plane:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
