"""What may be a die, in the pixels of the picture as it was given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision.reader.network import Model
from companion.vision.reader.patches import DIE_SIZE, View, rescaled
from companion.vision.reader.poses import Floats, sizes
from companion.vision.reader.reading import Mask, Picture
from companion.vision.reader.search import MARKS, search

SMALLEST_DIE = 14
_MOST_DICE_ACROSS = 70  # However large the picture: this bounds the time and the memory.
_LADDER_STEP = 1.55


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

    def favoured(self, odds: float, marks: str = MARKS[1:]) -> "Detection":
        """In the light of something that makes these marks `odds` times as likely."""
        chances = self.chances * [odds if mark in marks else 1 for mark in MARKS]
        return Detection(self.pose, chances / chances.sum())


def detect(picture: Picture, die_size: float, model: Model, within: Mask | None = None) -> list[Detection]:
    """The best detection of each thing that looks at all like a die of about this size, likeliest first."""
    view = View(rescaled(picture, DIE_SIZE / max(die_size, _smallest_die_in(picture))))
    poses, chances = search(view, model, within)
    zoom = np.divide(picture.shape[1::-1], view.colour.shape[1::-1], dtype=np.float32)
    poses = poses * zoom[:, None]
    poses[:, :, 2] += (zoom - 1) / 2
    return list(map(Detection, poses, chances))


def find_die_size(picture: Picture, model: Model, within: Mask | None = None) -> float | None:
    """Look for dice of every size, and take the size for which there is the most evidence."""
    seen, size = [], 1.3 * _smallest_die_in(picture)
    while size < min(picture.shape[:2]):
        seen += [
            detection for detection in detect(picture, size, model, within) if detection.confidence > 0.5
        ]
        size *= _LADDER_STEP
    if not seen:
        return None
    logs, evidence = np.log([each.size for each in seen]), np.array([_evidence(each) for each in seen])
    support = (abs(logs - logs[:, None]) < 0.3) * evidence
    return float(np.exp(np.average(logs, weights=support[support.sum(axis=1).argmax()])))


def _smallest_die_in(picture: Picture) -> float:
    return float(max(SMALLEST_DIE, max(picture.shape[:2]) / _MOST_DICE_ACROSS))


def _evidence(detection: Detection) -> float:
    """Many things look like a lone pip or a letter, among them a pip with a glint in it."""
    certainty = -np.log(1.0001 - detection.confidence)
    return float(certainty**2 * (1 if detection.mark in "23456" else 0.4))
