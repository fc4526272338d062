"""How well a model reads dice that it was not fitted to."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from companion.rendering.scenes import Scene
from companion.vision.crops import mark_of
from companion.vision.reader.network import Model
from companion.vision.reader.poses import centres
from companion.vision.reader.reader import Reader
from companion.vision.reader.selection import SURE
from companion.vision.reader.taught import Taught

SAME_PLACE = 0.4  # In edges.


@dataclass(frozen=True)
class Score:
    """Only what is read with confidence counts. The rest of the dice would have been asked about."""

    dice: int
    right: int
    wrong: int

    def is_no_worse_than(self, other: "Score") -> bool:
        return self.right >= other.right and self.wrong <= other.wrong

    def is_better_than(self, other: "Score") -> bool:
        return self.is_no_worse_than(other) and self != other


class Verdict(Enum):
    BETTER = auto()
    NO_BETTER = auto()
    MISREADS = auto()
    WORSE_ON_OTHERS = auto()


@dataclass(frozen=True)
class Outcome:
    """Of a refit. The scores are on the held-back crops, and `taught` is there only if it is to be used."""

    verdict: Verdict
    before: Score
    after: Score
    taught: Taught | None = None


def score_of(model: Model, scenes: Iterable[Scene], all_are_known: bool = True) -> Score:
    """A die where none is known to lie is wrong too, unless it may be a neighbour that came with a crop."""
    reader, dice, right, wrong = Reader(model), 0, 0, 0
    for scene in scenes:
        dice += len(scene.marks)
        for die in reader.read(scene.picture, scene.die_size).dice:
            if die.confidence < SURE:
                continue
            gaps = np.linalg.norm(centres(scene.tops) - (die.x, die.y), axis=1) / scene.die_size
            marks = [mark_of(mark) for mark, gap in zip(scene.marks, gaps, strict=True) if gap < SAME_PLACE]
            if mark_of(die.face) in marks:
                right += 1
            elif marks or all_are_known:
                wrong += 1
    return Score(dice, right, wrong)
