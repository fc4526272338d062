"""Candidate dice, in the pixels of the picture as it was given."""

from cmath import phase
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import degrees

import numpy as np

from companion.vision.reader.marks import MARKS
from companion.vision.reader.patches import DIE_SIZE, View, rescaled
from companion.vision.reader.poses import Floats, Poses, are_clear_of, scaled
from companion.vision.reader.reading import Picture
from companion.vision.reader.search import Search
from companion.vision.reader.taught import Taught

SMALLEST_DIE = 14
_REACH = 1.1  # Of a die's sides from the middle of its top, in edges.
_MOST_DICE_ACROSS = 70  # However large the picture: this bounds the time and the memory.


@dataclass(frozen=True, eq=False)
class Detection:
    pose: Floats
    chances: list[float]  # One for each of MARKS. For so few, numpy is slower.

    @property
    def x(self) -> float:
        return float(self.pose[0, 2])

    @property
    def y(self) -> float:
        return float(self.pose[1, 2])

    @property
    def size(self) -> float:
        turned, mirrored = self._parts
        return abs(turned) + abs(mirrored)

    @property
    def squareness(self) -> float:
        turned, mirrored = self._parts
        return abs(abs(turned) - abs(mirrored)) / self.size

    @property
    def degrees(self) -> float:
        """The mean angle of the face's two sides, from 0 to 90."""
        (a, b, _), (c, d, _) = self.pose.tolist()
        return degrees(phase(complex(a, c) ** 4 + complex(b, d) ** 4)) / 4 % 90

    @property
    def presence(self) -> float:
        """The chance that this is a die at all."""
        return 1 - self.chances[0]

    @property
    def confidence(self) -> float:
        """The chance that this is a die and shows its likeliest mark."""
        return max(self.chances[1:])

    @property
    def mark(self) -> str:
        return MARKS[self.chances.index(self.confidence, 1)]

    @property
    def known_mark(self) -> str:
        """The likeliest mark other than the unknown one."""
        return MARKS[self.chances.index(max(self.chances[1:-1]), 1)]

    @property
    def chance_unknown(self) -> float:
        """The chance that its face is unknown, if it is a die."""
        return self.chances[-1] / (sum(self.chances[1:]) + 1e-12)

    @cached_property
    def _parts(self) -> tuple[complex, complex]:
        """The pose split into a scaled rotation and a scaled reflection, whose sum it is."""
        (a, b, _), (c, d, _) = self.pose.tolist()
        return complex(a + d, c - b) / 2, complex(a - d, c + b) / 2

    def reweighted(self, odds: float, marks: str = MARKS[1:]) -> "Detection":
        """This detection with these marks made `odds` times as likely."""
        if odds == 1:
            return self
        weighed = [
            each * odds if mark in marks else each for mark, each in zip(MARKS, self.chances, strict=True)
        ]
        total = sum(weighed)
        return Detection(self.pose, [each / total for each in weighed])


@dataclass(frozen=True)
class Findings:
    """What one search has found."""

    detections: list[Detection]  # Each thing that looks at all like a die, likeliest first.
    spots: Poses
    odds: Floats

    def likeliest_other(self, dice: Sequence[Detection]) -> tuple[float, tuple[float, float]]:
        """The log-odds and the place of the likeliest spot that is on none of these dice, nor their sides."""
        is_free = are_clear_of(self.spots, np.array([die.pose for die in dice]).reshape(-1, 2, 3), _REACH)
        if not is_free.any():
            return -np.inf, (0, 0)
        best = np.where(is_free, self.odds, -np.inf).argmax()
        x, y = self.spots[best, :, 2].tolist()
        return float(self.odds[best]), (x, y)


def detect(
    picture: Picture,
    die_size: float,
    search: Callable[[View], Iterator[Search]],
    taught: Taught | None = None,
) -> Iterator[Findings]:
    """Yields the candidates for dice of about this size, once after each search."""
    view = View(rescaled(picture, DIE_SIZE / max(die_size, smallest_die_in(picture))))
    zoom = np.divide(picture.shape[1::-1], view.colour.shape[1::-1], dtype=np.float32)
    for poses, chances, spots, odds in search(view):
        adjusted = taught.adjusted(view, poses, chances) if taught else chances
        detections = list(map(Detection, scaled(poses, zoom), adjusted.tolist()))
        yield Findings(detections, scaled(spots, zoom), odds)


def smallest_die_in(picture: Picture) -> float:
    return float(max(SMALLEST_DIE, max(picture.shape[:2]) / _MOST_DICE_ACROSS))
