"""What differs between two frames, leaving aside the light and a camera that drifts."""

from collections import deque
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.reader.reading import Picture

Plane = NDArray[Any]  # A small picture, of whatever depth OpenCV made it.
Mask = NDArray[np.bool_]
Drift = NDArray[np.float64]  # 2 × 3: where each point of an earlier thumbnail lies in a later one.

NO_DRIFT: Drift = np.eye(2, 3)
MOMENT_SECONDS = 0.06  # Two frames, since some cameras send a frame twice.
PIXELS = 36_000  # At this size a die in a tray is still 6-30 pixels across.

# On a logarithmic scale a change of light is the same step everywhere. The offset quietens noise in the dark.
LOG_LEVELS = np.log(np.arange(256) + 24).astype(np.float32)
SHADING_WIDTH = 15  # Pixels. Anything smoother than this is light, and not an object.
CONTRAST = 0.1
EDGE_SLACK = 0.35  # The share of an edge's contrast that a tremor may account for.
SPECK = 4  # Pixels.
MARGIN = 2  # Pixels at the sides, where any drift brings in something new.

GRID = 8
AGREEING_POINTS = 16  # More than dice or a hand can carry along.
STEADY = 0.1  # Pixels. Less drift than this is noise.
ENOUGH_STEPS = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03


class Thumbnail:
    """A frame, and the small copies of it on which frames are compared."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        height, width = picture.shape[:2]
        self.scale = min(1.0, float(np.sqrt(PIXELS / (height * width))))
        self.size = max(1, round(width * self.scale)), max(1, round(height * self.scale))
        # Two steps, since averaging every pixel of a large frame costs more than all the rest.
        double = cv2.resize(picture, (2 * self.size[0], 2 * self.size[1]))
        self.small: Plane = cv2.GaussianBlur(cv2.resize(double, self.size), (3, 3), 0)

    @cached_property
    def light(self) -> float:
        """The usual tone."""
        return float(np.median(self.tones[::8, ::8]))

    @cached_property
    def tones(self) -> Plane:
        return cv2.LUT(self.small, LOG_LEVELS)

    @cached_property
    def detail(self) -> Plane:
        """The tones without the shading."""
        return cv2.subtract(self.tones, cv2.blur(self.tones, (SHADING_WIDTH, SHADING_WIDTH)))

    @cached_property
    def edges(self) -> Plane:
        return steepness(self.tones)

    @cached_property
    def texture(self) -> Plane:
        """The detail as optical flow wants it: grey bytes."""
        return cv2.convertScaleAbs(cv2.cvtColor(self.detail, cv2.COLOR_BGR2GRAY), alpha=400, beta=128)


class Motion:
    """The last moment's frames, and where something has `rolled` by itself since the last rest."""

    def __init__(self) -> None:
        self.recent: deque[tuple[float, Thumbnail]] = deque()

    def restart(self, now: Thumbnail) -> None:
        self.recent.clear()
        self.rolled = nowhere(now)

    def goes_on_to(self, now: Thumbnail, seconds: float) -> bool:
        return any(
            seconds >= then and now.picture.shape == last.picture.shape
            for then, last in list(self.recent)[-1:]
        )

    def since_a_moment_ago(self, now: Thumbnail, seconds: float) -> Mask | None:
        self.recent.append((seconds, now))
        while len(self.recent) > 1 and seconds - self.recent[1][0] >= MOMENT_SECONDS:
            self.recent.popleft()
        then, before = self.recent[0]
        return compare(before, now)[0] if seconds - then >= MOMENT_SECONDS else None


def compare(before: Thumbnail, now: Thumbnail) -> tuple[Mask, Drift]:
    """Where things have changed, and the camera's drift if that explains some of the difference."""
    changed = changes(before, now, NO_DRIFT)
    if changed.any() and (drift := drift_between(before, now)) is not None:
        despite_drift = changes(before, now, drift)
        if despite_drift.sum() < changed.sum():
            return despite_drift, drift
    return changed, NO_DRIFT


def changes(before: Thumbnail, now: Thumbnail, drift: Drift) -> Mask:
    difference = strongest(cv2.absdiff(carried(before.detail, drift, onto=now.detail), now.detail))
    difference[:MARGIN] = difference[-MARGIN:] = difference[:, :MARGIN] = difference[:, -MARGIN:] = 0
    changed: Mask = difference > CONTRAST
    return without_specks(difference > CONTRAST + EDGE_SLACK * now.edges) if changed.any() else changed


def drift_between(before: Thumbnail, now: Thumbnail) -> Drift | None:
    """Follows a grid rather than corners, which on plain felt would all be on the dice."""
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


def carried(plane: Plane, drift: Drift, onto: Plane) -> Plane:
    """`plane` moved by the drift. What has come into view at the sides is taken from `onto`."""
    if drift is NO_DRIFT:
        return plane
    height, width = onto.shape[:2]
    return cv2.warpAffine(plane, drift, (width, height), onto.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def strongest(colours: Plane) -> Plane:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def steepness(colours: Plane) -> Plane:
    return strongest(cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, disc(1)))


def without_specks(mask: Mask) -> Mask:
    labels = np.asarray(cv2.connectedComponents(mask.view(np.uint8))[1][mask], int)
    kept = mask.copy()
    kept[mask] = np.bincount(labels)[labels] > SPECK
    return kept


def nowhere(thumbnail: Thumbnail) -> Mask:
    return np.zeros(thumbnail.small.shape[:2], bool)


def grown(mask: Mask, pixels: int) -> Mask:
    return cv2.dilate(mask.view(np.uint8), disc(pixels)).astype(bool)


def shrunk(mask: Mask, pixels: int) -> Mask:
    return ~grown(~mask, pixels)


def disc(radius: int) -> Plane:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
