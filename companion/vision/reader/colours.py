"""Which dice differ in colour from all the others."""

import numpy as np

from companion.vision.reader.patches import Window
from companion.vision.reader.poses import Floats, Poses
from companion.vision.reader.reading import Picture

_FACE = Window(side=14, span=0.8)
_DIFFERENT = 0.3
_WEIGHT_OF_BRIGHTNESS = 0.35  # A shadow changes it, and leaves the hue alone.


def odd_ones(picture: Picture, tops: Poses) -> list[bool]:
    if len(tops) < 2:
        return [False] * len(tops)
    colours = _body_colours(picture, tops)
    differences = np.linalg.norm(colours - colours[:, None], axis=2)
    np.fill_diagonal(differences, np.inf)
    return [bool(nearest > _DIFFERENT) for nearest in differences.min(axis=1)]


def _body_colours(picture: Picture, tops: Poses) -> Floats:
    samples = np.sort(_FACE.cut(picture, tops).astype(np.float32), axis=1)
    logs = np.log(samples[:, samples.shape[1] // 2] + 25)
    return np.asarray(logs - (1 - _WEIGHT_OF_BRIGHTNESS) * logs.mean(axis=1, keepdims=True))
