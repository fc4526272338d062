"""From which side of the table an arm comes. A side is in degrees, clockwise from the picture's right."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.reader.reading import Mask
from companion.vision.watcher.arms import rim_of, shapes_at_a_side
from companion.vision.watcher.background import Foreground
from companion.vision.watcher.motion import grown

THROWING_SECONDS = 1.2  # Before the dice lie still.
REMEMBERED_SECONDS = 5
ELBOW_WIDTHS = 0.5  # How far outside the picture an elbow is.
SAME_ARM_DEGREES = 25
OTHER_PLAYER_DEGREES = 45  # Less than this may be the same player's other hand.
JOINING_PIXELS = 7  # Between the parts of an arm.
CLEAR_SHARE = 0.6  # Of all the arms' motion.


class Vote(NamedTuple):
    seconds: float
    side: float
    weight: float


class ArmSides:
    def __init__(self) -> None:
        self._votes: deque[Vote] = deque()

    def note(self, seen: Foreground) -> None:
        """A long arm that moves counts most, so a hand that lies in a corner counts for little."""
        if seen.cover.arms and seen.moving.any():
            # Its moving edges join the parts of an arm that has the colour of the table.
            parts = seen.cover.at_a_side | seen.cover.solid | (seen.moving & ~seen.rolling)
            for arm in shapes_at_a_side(grown(parts, JOINING_PIXELS)):
                weight = np.count_nonzero(arm & seen.moving) * np.count_nonzero(arm & seen.cover.solid)
                if weight:
                    self._votes.append(Vote(seen.seconds, side_of(arm), float(weight)))
        while self._votes and seen.seconds - self._votes[0].seconds > REMEMBERED_SECONDS:
            self._votes.popleft()

    def of_a_throw(self, landed_at: float) -> float | None:
        """None if no arm was seen, or several."""
        votes = [vote for vote in self._votes if -THROWING_SECONDS < vote.seconds - landed_at <= 0]
        if not votes:
            return None
        _, sides, weights = np.array(votes).T
        support = (abs((sides - sides[:, None] + 180) % 360 - 180) < SAME_ARM_DEGREES) * weights
        best = support[support.sum(axis=1).argmax()]
        if best.sum() < CLEAR_SHARE * weights.sum():
            return None
        return float(np.angle(best @ np.exp(1j * np.radians(sides)), deg=True) % 360)


def side_of(arm: Mask) -> float:
    """Where its elbow is, which moves less than the place at which it crosses the edge of the picture."""
    height, width = arm.shape
    middle, crossing = _centre(arm), _centre(arm & rim_of(arm.shape))
    elbow = crossing + ELBOW_WIDTHS * width * np.exp(1j * np.angle(crossing - middle))
    return float(np.angle(elbow - complex(width, height) / 2, deg=True) % 360)


def are_different(side: float | None, other: float | None) -> bool:
    return side is not None and other is not None and degrees_apart(side, other) > OTHER_PLAYER_DEGREES


def degrees_apart(side: float, other: float) -> float:
    return abs((side - other + 180) % 360 - 180)


def _centre(mask: Mask) -> complex:
    moments = cv2.moments(mask.view(np.uint8), binaryImage=True)
    return complex(moments["m10"], moments["m01"]) / moments["m00"]
