"""What may be a die, in the pixels of the picture as it was given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision.reader.marks import MARKS
from companion.vision.reader.network import Model
from companion.vision.reader.patches import DIE_SIZE, View, rescaled
from companion.vision.reader.poses import Floats, sizes
from companion.vision.reader.reading import Mask, Picture
from companion.vision.reader.search import search
from companion.vision.reader.taught import Taught

SMALLEST_DIE = 14
_MOST_DICE_ACROSS = 70  # However large the picture: this bounds the time and the memory.


@dataclass(frozen=True, eq=False)
class Detection:
    pose: Floats
    chances: Floats  # Of each of MARKS.

    @property
    def x(self) -> float:
        return float(self.pose[0, 2])

    @property
    def y(self) -> float:
        return float(self.pose[1, 2])

    @cached_property
    def size(self) -> float:
        return float(sizes(self.pose[None])[0])

    @property
    def squareness(self) -> float:
        return float(abs(np.linalg.det(self.pose[:, :2])) / self.size**2)

    @property
    def degrees(self) -> float:
        """The mean turn of its two sides, to within a quarter turn."""
        sides = self.pose[0, :2] + 1j * self.pose[1, :2]
        return float(np.angle(np.sum(sides**4), deg=True) / 4 % 90)

    @property
    def presence(self) -> float:
        """The chance that this is a die at all."""
        return 1 - float(self.chances[0])

    @property
    def confidence(self) -> float:
        """The chance that it is a die and shows `mark`."""
        return float(self.chances[1:].max())

    @cached_property
    def mark(self) -> str:
        return MARKS[1 + int(self.chances[1:].argmax())]

    @property
    def known_mark(self) -> str:
        """The best guess, even at a face that is unknown."""
        return MARKS[1 + int(self.chances[1:-1].argmax())]

    def favoured(self, odds: float, marks: str = MARKS[1:]) -> "Detection":
        """In the light of something that makes these marks `odds` times as likely."""
        chances = self.chances * [odds if mark in marks else 1 for mark in MARKS]
        return Detection(self.pose, chances / chances.sum())


def detect(
    picture: Picture, die_size: float, model: Model, within: Mask | None = None, taught: Taught | None = None
) -> list[Detection]:
    """The best detection of each thing that looks at all like a die of about this size, likeliest first."""
    view = View(rescaled(picture, DIE_SIZE / max(die_size, smallest_die_in(picture))))
    poses, chances = search(view, model, within)
    if taught:
        chances = taught.heeded(view, poses, chances)
    zoom = np.divide(picture.shape[1::-1], view.colour.shape[1::-1], dtype=np.float32)
    poses = poses * zoom[:, None]
    poses[:, :, 2] += (zoom - 1) / 2
    return list(map(Detection, poses, chances))


def smallest_die_in(picture: Picture) -> float:
    return float(max(SMALLEST_DIE, max(picture.shape[:2]) / _MOST_DICE_ACROSS))
