"""What may be a die, in the pixels of the picture as it was given."""

from cmath import phase
from collections.abc import Iterator
from dataclasses import dataclass
from math import degrees

import numpy as np

from companion.vision.reader.marks import MARKS
from companion.vision.reader.network import Model
from companion.vision.reader.patches import DIE_SIZE, View, rescaled
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Mask, Picture
from companion.vision.reader.search import searches
from companion.vision.reader.taught import Taught

SMALLEST_DIE = 14
_MOST_DICE_ACROSS = 70  # However large the picture: this bounds the time and the memory.


@dataclass(frozen=True, eq=False)
class Detection:
    pose: Floats
    chances: list[float]  # Of each of MARKS. For so few, numpy is slower.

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
        """The mean turn of its two sides, to within a quarter turn."""
        (a, b, _), (c, d, _) = self.pose.tolist()
        return degrees(phase(complex(a, c) ** 4 + complex(b, d) ** 4)) / 4 % 90

    @property
    def presence(self) -> float:
        """The chance that this is a die at all."""
        return 1 - self.chances[0]

    @property
    def confidence(self) -> float:
        """The chance that it is a die and shows `mark`."""
        return max(self.chances[1:])

    @property
    def mark(self) -> str:
        return MARKS[self.chances.index(self.confidence, 1)]

    @property
    def known_mark(self) -> str:
        """The best guess, even at a face that is unknown."""
        return MARKS[self.chances.index(max(self.chances[1:-1]), 1)]

    @property
    def strangeness(self) -> float:
        """The chance that its face is unknown, if it is a die."""
        return self.chances[-1] / (sum(self.chances[1:]) + 1e-12)

    @property
    def _parts(self) -> tuple[complex, complex]:
        """Any stretch is the sum of a turned square and a mirrored one."""
        (a, b, _), (c, d, _) = self.pose.tolist()
        return complex(a + d, c - b) / 2, complex(a - d, c + b) / 2

    def favoured(self, odds: float, marks: str = MARKS[1:]) -> "Detection":
        """In the light of something that makes these marks `odds` times as likely."""
        weighed = [
            each * odds if mark in marks else each for mark, each in zip(MARKS, self.chances, strict=True)
        ]
        total = sum(weighed)
        return Detection(self.pose, [each / total for each in weighed])


def detect(
    picture: Picture, die_size: float, model: Model, within: Mask | None = None, taught: Taught | None = None
) -> Iterator[list[Detection]]:
    """Each thing that looks at all like a die of about this size, likeliest first, after each search."""
    view = View(rescaled(picture, DIE_SIZE / max(die_size, smallest_die_in(picture))))
    zoom = np.divide(picture.shape[1::-1], view.colour.shape[1::-1], dtype=np.float32)
    for poses, chances in searches(view, model, within):
        placed = poses * zoom[:, None]
        placed[:, :, 2] += (zoom - 1) / 2
        heeded = taught.heeded(view, poses, chances) if taught else chances
        yield list(map(Detection, placed, heeded.tolist()))


def smallest_die_in(picture: Picture) -> float:
    return float(max(SMALLEST_DIE, max(picture.shape[:2]) / _MOST_DICE_ACROSS))
