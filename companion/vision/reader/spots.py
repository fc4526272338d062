"""OpenCV proposes: every small spot that is darker or lighter than its surroundings may be on a die."""

import cv2
import numpy as np

from companion.vision.reader.patches import DIE_SIZE, View
from companion.vision.reader.poses import Poses, upright
from companion.vision.reader.reading import Mask

MOST_SPOTS = 1500  # This bounds the time that a busy cloth can take.
_FAINTEST = 0.016
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 30)  # So that a pip in shadow counts as much.
_NEIGHBOURHOOD = np.ones((7, 7), np.uint8)


def find_spots(view: View, within: Mask | None = None, most: int = MOST_SPOTS) -> Poses:
    """The strongest peaks of a difference of Gaussians, tuned to a pip. Any size of mask will do."""
    brightness = cv2.LUT(view.soft, _LOGARITHM)
    fine = cv2.GaussianBlur(brightness, (5, 5), 1.1)
    strength = cv2.absdiff(fine, cv2.GaussianBlur(fine, (13, 13), 2.4))
    peaks = np.flatnonzero((strength >= cv2.dilate(strength, _NEIGHBOURHOOD)) & (strength > _FAINTEST))
    if within is not None:
        y, x = np.unravel_index(peaks, strength.shape)
        peaks = peaks[within[y * len(within) // len(strength), x * within.shape[1] // strength.shape[1]]]
    strongest = peaks[np.argsort(-strength.ravel()[peaks], kind="stable")[:most]]
    y, x = np.unravel_index(strongest, strength.shape)
    return upright(np.column_stack([x, y]), DIE_SIZE)
