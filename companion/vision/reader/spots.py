"""Finds small spots that are darker or lighter than their surroundings, since any may be on a die."""

import cv2
import numpy as np

from companion.vision.reader.patches import DIE_SIZE, View
from companion.vision.reader.poses import Floats, Poses, upright
from companion.vision.reader.reading import Mask, Picture

MOST_SPOTS = 1500  # This bounds the time that a busy cloth can take.
_FAINTEST = 0.016
_REACH = 12  # Pixels that the blurs and the neighbourhood span together.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 30)  # So that a pip in shadow counts as much.
_NEIGHBOURHOOD = np.ones((7, 7), np.uint8)


def find_spots(
    view: View, within: Mask | None = None, most: int = MOST_SPOTS, min_strength: float = 0
) -> Poses:
    """Poses at the strongest peaks of a difference of Gaussians, tuned to a pip.

    `within` may be of any size. `min_strength` is a share of the strongest peak.
    """
    if within is None:
        return upright(_peaks(view.soft, min_strength)[:most], DIE_SIZE)
    if not within.any():
        return upright(np.zeros((0, 2)), DIE_SIZE)
    height, width = view.soft.shape
    rows, columns = np.arange(height) * len(within) // height, np.arange(width) * within.shape[1] // width
    down, across = _around(np.take(within.any(axis=1), rows)), _around(np.take(within.any(axis=0), columns))
    places = _peaks(view.soft[down, across], min_strength) + np.array([across.start, down.start])
    return upright(places[within[rows[places[:, 1]], columns[places[:, 0]]]][:most], DIE_SIZE)


def _peaks(grey: Picture, min_strength: float) -> Floats:
    """The x and y of each peak, strongest first."""
    fine = cv2.GaussianBlur(cv2.LUT(grey, _LOGARITHM), (5, 5), 1.1)
    strength = cv2.absdiff(fine, cv2.GaussianBlur(fine, (13, 13), 2.4))
    faintest = max(_FAINTEST, min_strength * strength.max())
    peaks = np.flatnonzero((strength >= cv2.dilate(strength, _NEIGHBOURHOOD)) & (strength > faintest))
    y, x = np.divmod(peaks[np.argsort(-strength.ravel()[peaks], kind="stable")], strength.shape[1])
    return np.column_stack([x, y])


def _around(is_wanted: Mask) -> slice:
    return slice(
        max(0, int(is_wanted.argmax()) - _REACH), len(is_wanted) - int(is_wanted[::-1].argmax()) + _REACH
    )
