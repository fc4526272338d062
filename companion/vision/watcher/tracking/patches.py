"""The pixels of one die, by which it is known again."""

import cv2
import numpy as np

from companion.vision.reader.reading import Die, Picture
from companion.vision.watcher.tracking.motion import Plane

PATCH_PIXELS = 32  # To which a die's edge is scaled for comparing.
EVEN_SHARE = 0.2  # Of its brightest colour, by which the rim of a face may vary.
# Twelve points between the pips and the edge of a face, in edges from its middle.
RIM = np.outer(1j ** np.arange(4), 0.41 + 1j * np.array([-0.22, 0, 0.22])).ravel()


def patch_of(picture: Picture, die: Die, edges: float) -> Plane:
    """The square around a die, in grey, at a size that is the same for all dice."""
    side, zoom = round(PATCH_PIXELS * edges), PATCH_PIXELS / die.size
    to_patch = np.array([[zoom, 0, side / 2 - zoom * die.x], [0, zoom, side / 2 - zoom * die.y]])
    square = cv2.warpAffine(picture, to_patch, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return cv2.GaussianBlur(cv2.cvtColor(square, cv2.COLOR_BGR2GRAY), (0, 0), 1.2)


def has_a_clear_rim(picture: Picture, die: Die) -> bool:
    """Whether the rim of a face is of one colour. A finger cannot hide a pip without crossing it."""
    points = complex(die.x, die.y) + RIM * die.size * np.exp(1j * np.radians(die.degrees))
    colours = np.array([cv2.getRectSubPix(picture, (1, 1), (at.real, at.imag))[0, 0] for at in points], float)
    usual = np.median(colours, axis=0)
    return bool(abs(colours - usual).max() < EVEN_SHARE * usual.max())
