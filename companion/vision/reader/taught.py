"""Faces that a family has named. A die that looks just like some of them is given their name."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision.reader.marks import MANY_PIPS, MARKS, plain_mark
from companion.vision.reader.patches import View, Window, ink_of, unlike_the_body
from companion.vision.reader.poses import Floats, Poses, composed, placed

UNLIKE, ALIKE = 0.68, 0.75  # Correlations, between which an example comes to have a whole vote.
VOTERS = 4  # The examples that are most alike.
MAJORITY = 4  # The power of the votes: two against one make a sure die, and one against one a question.

_FACE = Window(side=16, span=0.85)
_ROUND = np.hypot(*_FACE.grid[:2]) < _FACE.span / 2  # A rounded die does not tell how it is turned.
_PLACES = _FACE.grid[:2, _ROUND].T
_BLUR = np.exp(-((_PLACES - _PLACES[:, None]) ** 2).sum(axis=2) / (2 * 0.1**2))
_BLUR /= _BLUR.sum(axis=0)
_TURNS = np.array([placed(degrees) for degrees in range(0, 360, 10)])
_SHIFTS = (0, 0), (-0.035, 0), (0.035, 0), (0, -0.035), (0, 0.035)
_SLIPS = np.array([placed(0, size, *shift) for size in (0.8, 0.9, 1, 1.11, 1.24) for shift in _SHIFTS])
_COUNTS_AS = np.array([[plain_mark(mark) == other for other in MARKS] for mark in MARKS], np.float32)


@dataclass(frozen=True, eq=False)
class NamedFace:
    mark: str
    looks: Floats  # Turned every way.
    taken_for: str  # By the judge.
    is_news: bool  # The judge was wrong, or not sure.


def looks_of(view: View, pose: Floats) -> Floats:
    return _looks(view, composed(_on_the_ink(view, pose[None]), _TURNS))


class Taught:
    """The judge has one vote, and so has each example that is alike. So one wrong answer misleads nobody."""

    def __init__(self, faces: Sequence[NamedFace] = ()) -> None:
        self.faces = faces
        self._news = [face for face in faces if face.is_news]

    def heeded(self, view: View, poses: Poses, chances: Floats) -> Floats:
        """Whatever is unlike all that the judge has failed on keeps its chances exactly."""
        if not (self._news and len(poses)):
            return chances
        all_looks = _looks(view, composed(_on_the_ink(view, poses), _SLIPS)).reshape(
            len(poses), len(_SLIPS), -1
        )
        return np.array([self._voted(looks, own) for looks, own in zip(all_looks, chances, strict=True)])

    def _voted(self, looks: Floats, chances: Floats) -> Floats:
        # A small, blurred 4 is very like a skull. So pips yield only to what was itself taken for those pips.
        seen = MARKS[chances.argmax()]
        has_pips = seen in MANY_PIPS and chances.max() > 0.5
        rivals = (face for face in self._news if not has_pips or face.taken_for == seen)
        if not any(_likeness(face, looks) > UNLIKE for face in rivals):
            return chances
        votes = np.zeros(len(MARKS))
        for likeness, mark in sorted((_likeness(face, looks), face.mark) for face in self.faces)[-VOTERS:]:
            votes[MARKS.index(mark)] += np.interp(likeness, (UNLIKE, ALIKE), (0, 1))
        tally, say = (chances @ _COUNTS_AS + votes) ** MAJORITY, min(1, votes.sum())
        return np.asarray(say * tally / tally.sum() + (1 - say) * chances)


def _likeness(face: NamedFace, looks: Floats) -> float:
    return float((face.looks @ looks.T).max())


def _on_the_ink(view: View, poses: Poses) -> Poses:
    """The aligner places a logo less exactly than pips, so each pose is moved to the middle of its ink."""
    poses = poses.copy()
    for _ in range(2):
        weights = np.maximum(_ink(view, poses), 0) ** 2 + 1e-9
        middles = weights @ _PLACES / weights.sum(axis=1, keepdims=True)
        poses[:, :, 2] += np.einsum("pij,pj->pi", poses[:, :, :2], middles)
    return poses


def _looks(view: View, poses: Poses) -> Floats:
    """Vectors whose product is a correlation of details. Blurred, all logos would be the same blot."""
    ink = _ink(view, poses)
    detail = ink - ink @ _BLUR
    return np.asarray(detail / (np.linalg.norm(detail, axis=1, keepdims=True) + 1e-6))


def _ink(view: View, poses: Poses) -> Floats:
    ink = ink_of(unlike_the_body(_FACE, view, poses)[:, :, _ROUND])
    return np.asarray(ink - ink.mean(axis=1, keepdims=True))
