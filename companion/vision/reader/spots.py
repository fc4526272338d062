"""OpenCV proposes: every small spot that is darker or lighter than its surroundings may be on a die."""

import cv2
import numpy as np

from companion.vision.reader.patches import DIE_SIZE, View
from companion.vision.reader.poses import Poses, upright
from companion.vision.reader.reading import Mask

MOST_SPOTS = 1500  # This bounds the time that a busy cloth can take.
_FAINTEST = 0.016
_REACH = 12  # Pixels, of the blurs and the neighbourhood together.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 30)  # So that a pip in shadow counts as much.
_NEIGHBOURHOOD = np.ones((7, 7), np.uint8)


def find_spots(view: View, within: Mask | None = None, most: int = MOST_SPOTS) -> Poses:
    """The strongest peaks of a difference of Gaussians, tuned to a pip. Any size of mask will do."""
    height, width = view.soft.shape
    mask = np.ones((1, 1), bool) if within is None else within
    rows, columns = np.arange(height) * len(mask) // height, np.arange(width) * mask.shape[1] // width
    if not mask.any():
        return upright(np.zeros((0, 2)), DIE_SIZE)
    down, across = _around(np.take(mask.any(axis=1), rows)), _around(np.take(mask.any(axis=0), columns))
    fine = cv2.GaussianBlur(cv2.LUT(view.soft[down, across], _LOGARITHM), (5, 5), 1.1)
    strength = cv2.absdiff(fine, cv2.GaussianBlur(fine, (13, 13), 2.4))
    peaks = np.flatnonzero((strength >= cv2.dilate(strength, _NEIGHBOURHOOD)) & (strength > _FAINTEST))
    y, x = np.unravel_index(peaks[np.argsort(-strength.ravel()[peaks], kind="stable")], strength.shape)
    y, x = y + down.start, x + across.start
    return upright(np.column_stack([x, y])[mask[rows[y], columns[x]]][:most], DIE_SIZE)


def _around(is_wanted: Mask) -> slice:
    return slice(
        max(0, int(is_wanted.argmax()) - _REACH), len(is_wanted) - int(is_wanted[::-1].argmax()) + _REACH
    )
