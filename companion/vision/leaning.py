"""Which dice lean on the rim or on another die."""

import numpy as np

from companion.vision.poses import Poses, sizes

_FLAT = 0.935
_LEANING = 0.82  # The cosine of 35°. Less of a lean than this is lost in the error of a pose.


def leaning_ones(tops: Poses) -> list[bool]:
    """A top that is foreshortened while the others are square. From the side, all tops are foreshortened."""
    squareness = abs(np.linalg.det(tops[:, :, :2])) / sizes(tops) ** 2
    is_from_above = 2 * (squareness > _FLAT).sum() >= len(tops)
    return [bool(is_from_above and each < _LEANING) for each in squareness]
