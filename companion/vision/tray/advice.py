"""What is wrong with a picture, and what to do about it."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from companion.messages import Message, msg
from companion.vision.reader.patches import rescaled
from companion.vision.reader.reading import Picture
from companion.vision.tray.geometry import Spot

DARK = 70  # The level of the brightest half per cent: on a black tray, the rim or the dice.
BURNT_OUT = 250
GLARE = 0.01  # Of the picture, in one patch.
SMALL_DIE = 28  # Pixels.
BLUR = 0.055  # The standard deviation, in edges of a die.
_WIDTH = 320


def advice_on(picture: Picture, dice: Sequence[Spot] = ()) -> list[Message]:
    """Advice on a picture's faults. Size and blur are measured on `dice`, whose radius is half an edge."""
    is_small = dice and 2 * median(die.radius for die in dice) < SMALL_DIE
    is_blurred = dice and not is_small and median(_blur_of(picture, die) for die in dice) > BLUR
    troubles = (
        (is_small, msg("The dice look too small. Move the camera closer.")),
        (is_blurred, msg("The dice are blurred. Wipe the lens, focus it, or move the camera farther away.")),
    )
    return advice_on_the_light(picture, dice) + [advice for is_so, advice in troubles if is_so]


def advice_on_the_light(picture: Picture, dice: Sequence[Spot]) -> list[Message]:
    troubles = (
        (is_dark(picture), msg("It is too dark. Switch on a lamp.")),
        (_has_glare(picture, dice), msg("There is glare. Move the lamp to one side, or shade the window.")),
    )
    return [advice for is_so, advice in troubles if is_so]


def is_dark(picture: Picture) -> bool:
    return bool(np.percentile(picture[::8, ::8].max(axis=2), 99.5) < DARK)


def _has_glare(picture: Picture, dice: Sequence[Spot]) -> bool:
    scale = _WIDTH / picture.shape[1]
    burnt = (rescaled(picture, scale).min(axis=2) >= BURNT_OUT).astype(np.uint8)
    for die in dice:  # White dice may well burn out.
        cv2.circle(
            burnt, (round(die.x * scale), round(die.y * scale)), round(2 * die.radius * scale), (0,), -1
        )
    _, _, patches, _ = cv2.connectedComponentsWithStats(burnt)
    return bool((patches[1:, cv2.CC_STAT_AREA] > GLARE * burnt.size).any())


def _blur_of(picture: Picture, die: Spot) -> float:
    """A die's blur as a standard deviation, in edges: its contrast over its steepest slope, over √(2π)."""
    side, edge = round(3 * die.radius), 48
    cut = np.asarray(cv2.getRectSubPix(picture, (side, side), (die.x, die.y)), np.uint8)
    grey = cv2.cvtColor(rescaled(cut, edge / (2 * die.radius)), cv2.COLOR_BGR2GRAY).astype(np.float32)
    darkest, lightest = np.percentile(grey, [2, 98])
    steepest = np.percentile(np.hypot(*np.gradient(grey)), 99)
    return float((lightest - darkest) / (steepest + 0.1) / np.sqrt(2 * np.pi) / edge)
