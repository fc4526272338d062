"""The arm that brought a die: from which side of the table it came, and how it looked."""

from collections import deque
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from companion.vision.reader.reading import Mask
from companion.vision.watcher.evidence import Arm, degrees_apart
from companion.vision.watcher.tracking.arms import rim_of, shapes_at_a_side
from companion.vision.watcher.tracking.background import Foreground
from companion.vision.watcher.tracking.motion import Plane, dilated

THROWING_SECONDS = 1.2  # Before the dice lie still.
REACHING_SECONDS = 3  # The arm showed most of itself when it came for them.
ELBOW_WIDTHS = 0.5  # How far outside the picture an elbow is.
SAME_ARM_DEGREES = 25
JOINING_PIXELS = 3  # Between the parts of an arm.
CLEAR_SHARE = 0.6  # Of all the arms' motion.
END_SHARE = 0.25  # Of an arm, that is taken for its sleeve. Twice as much is taken for its hand.
VIEWS = 5  # Of an arm, from which its colours are taken.
COARSE = np.s_[::2, ::2]


class Glimpse:
    """The arms in one frame. They are measured only on demand, since most are never needed."""

    def __init__(self, seen: Foreground) -> None:
        self.seconds = seen.seconds
        self._tones, self._table_tones = seen.frame.thumbnail.tones, seen.table.tones
        self._solid, self._moving = seen.cover.solid[COARSE], seen.moving[COARSE]
        self._at_a_side, self._rolling = seen.cover.at_a_side[COARSE], seen.rolling[COARSE]
        self.area = np.count_nonzero(self._solid)

    @cached_property
    def arms(self) -> list[tuple[float, float, Mask]]:
        """The side, weight and shape of each arm. A hand that lies in a corner weighs little."""
        # Its moving edges join the parts of an arm that has the colour of the table.
        parts = self._at_a_side | self._solid | (self._moving & ~self._rolling)
        return [
            (side_of(arm), float(weight), arm & self._solid)
            for arm in shapes_at_a_side(dilated(parts, JOINING_PIXELS))
            if (weight := np.count_nonzero(arm & self._moving) * np.count_nonzero(arm & self._solid))
        ]

    def colours_of(self, arm: Mask, side: float) -> list[Plane]:
        """The colours of an arm's hand and sleeve, relative to the table's so that the light cancels out."""
        down, across = np.nonzero(arm)
        outward = np.argsort(across * np.cos(np.radians(side)) + down * np.sin(np.radians(side)))
        tones = self._tones[COARSE][arm][outward] - np.array(cv2.mean(self._table_tones)[:3])
        end = max(1, round(END_SHARE * len(tones)))
        return [np.sort(part, axis=0)[len(part) // 2] for part in (tones[: 2 * end], tones[-end:])]

    def is_before_the_throw(self, seconds: float) -> bool:
        """Whether this frame is older than the throw that has just landed, so may show another's arm."""
        return seconds - self.seconds >= THROWING_SECONDS


class RecentArms:
    def __init__(self) -> None:
        self._glimpses: deque[Glimpse] = deque()

    def note(self, seen: Foreground) -> None:
        if seen.cover.arms and seen.is_moving:
            self._glimpses.append(Glimpse(seen))
        while self._glimpses and seen.seconds - self._glimpses[0].seconds > REACHING_SECONDS:
            self._glimpses.popleft()

    def thrower(self, seconds: float) -> Arm | None:
        """The arm that has moved most in the last moments, or None if no arm did, or several."""
        if (side := self._side(seconds)) is None:
            return None
        views = (
            glimpse.colours_of(arm, side)
            for glimpse in sorted(
                self._glimpses, key=lambda each: (each.is_before_the_throw(seconds), -each.area)
            )
            for its_side, _, arm in glimpse.arms
            if degrees_apart(side, its_side) < SAME_ARM_DEGREES
        )
        if not (colours := list(islice(views, VIEWS))):
            return None
        hand, sleeve = np.median(colours, axis=0).round().astype(int).tolist()
        return Arm(round(side, 1), tuple(hand), tuple(sleeve))

    def _side(self, seconds: float) -> float | None:
        recent = (each for each in self._glimpses if not each.is_before_the_throw(seconds))
        if not (votes := [(side, weight) for each in recent for side, weight, _ in each.arms]):
            return None
        sides, weights = np.array(votes).T
        support = (abs((sides - sides[:, None] + 180) % 360 - 180) < SAME_ARM_DEGREES) * weights
        best = support[support.sum(axis=1).argmax()]
        if best.sum() < CLEAR_SHARE * weights.sum():
            return None
        return float(np.angle(best @ np.exp(1j * np.radians(sides)), deg=True) % 360)


def side_of(arm: Mask) -> float:
    """The direction of an arm's elbow in degrees. It moves less than where the arm enters the picture."""
    height, width = arm.shape
    middle, crossing = _centre(arm), _centre(arm & rim_of(arm.shape))
    elbow = crossing + ELBOW_WIDTHS * width * np.exp(1j * np.angle(crossing - middle))
    return float(np.angle(elbow - complex(width, height) / 2, deg=True) % 360)


def _centre(mask: Mask) -> complex:
    moments = cv2.moments(mask.view(np.uint8), binaryImage=True)
    return complex(moments["m10"], moments["m01"]) / moments["m00"]
