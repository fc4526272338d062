"""Which dice lean on the rim or on another die."""

import numpy as np

from companion.vision.poses import Poses, sizes

_FLAT = 0.94
_LEANING = 0.86  # The cosine of 31°. Less of a lean than this is lost in the error of a pose.


def leaning_ones(tops: Poses) -> list[bool]:
    """A top that is foreshortened while all others are square. From the side, no top is square."""
    squareness = abs(np.linalg.det(tops[:, :, :2])) / sizes(tops) ** 2
    is_from_above = (squareness > _FLAT).sum() >= max(1, len(tops) - 1)
    return [bool(is_from_above and each < _LEANING) for each in squareness]
