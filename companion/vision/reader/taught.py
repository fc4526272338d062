"""Faces that a family has named. A die that looks just like some of them is given their name."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision.reader.marks import MANY_PIPS, MARKS, plain_mark
from companion.vision.reader.patches import View, Window, ink_of, unlike_the_body
from companion.vision.reader.poses import Floats, Poses, composed, placed

UNLIKE, ALIKE = 0.68, 0.75  # Correlations, between which an example comes to have a whole vote.
VOTERS = 4  # How many of the most similar examples vote.
MAJORITY = 4  # The power of the votes: two against one make a sure die, and one against one a question.

_FACE = Window(side=16, span=0.85)
_ROUND = np.hypot(*_FACE.grid[:2]) < _FACE.span / 2  # A rounded die does not tell how it is turned.
_PLACES = _FACE.grid[:2, _ROUND].T
_BLUR = np.exp(-((_PLACES - _PLACES[:, None]) ** 2).sum(axis=2) / (2 * 0.1**2))
_BLUR /= _BLUR.sum(axis=0)
_TURNS = np.array([placed(degrees) for degrees in range(0, 360, 10)])
_SHIFTS = (0, 0), (-0.035, 0), (0.035, 0), (0, -0.035), (0, 0.035)
_OFFSETS = np.array([placed(0, size, *shift) for size in (0.8, 0.9, 1, 1.11, 1.24) for shift in _SHIFTS])
_COUNTS_AS = np.array([[plain_mark(mark) == other for other in MARKS] for mark in MARKS], np.float32)


@dataclass(frozen=True, eq=False)
class NamedFace:
    mark: str
    descriptors: Floats  # One for every 10 degrees of turn.
    taken_for: str  # The mark that the classifier gave it.
    is_hard: bool  # The classifier was wrong, or not sure.


def descriptors_of(view: View, pose: Floats) -> Floats:
    return _descriptors(view, composed(_on_the_ink(view, pose[None]), _TURNS))


class Taught:
    """Names a face by one vote from the classifier and each similar example, so one wrong one is harmless."""

    def __init__(self, faces: Sequence[NamedFace] = ()) -> None:
        self.faces = faces
        self._hard = [face for face in faces if face.is_hard]

    def adjusted(self, view: View, poses: Poses, chances: Floats) -> Floats:
        """The chances after the vote. A face that is unlike every hard example keeps its own exactly."""
        if not (self._hard and len(poses)):
            return chances
        tried = composed(_on_the_ink(view, poses), _OFFSETS)
        descriptors = _descriptors(view, tried).reshape(len(poses), len(_OFFSETS), -1)
        return np.array([self._voted(each, own) for each, own in zip(descriptors, chances, strict=True)])

    def _voted(self, descriptors: Floats, chances: Floats) -> Floats:
        # A small, blurred 4 is very like a skull. So pips yield only to what was itself taken for those pips.
        seen = MARKS[chances.argmax()]
        has_pips = seen in MANY_PIPS and chances.max() > 0.5
        rivals = (face for face in self._hard if not has_pips or face.taken_for == seen)
        if not any(_likeness(face, descriptors) > UNLIKE for face in rivals):
            return chances
        votes = np.zeros(len(MARKS))
        ranked = sorted((_likeness(face, descriptors), face.mark) for face in self.faces)
        for likeness, mark in ranked[-VOTERS:]:
            votes[MARKS.index(mark)] += np.interp(likeness, (UNLIKE, ALIKE), (0, 1))
        tally, weight = (chances @ _COUNTS_AS + votes) ** MAJORITY, min(1, votes.sum())
        return np.asarray(weight * tally / tally.sum() + (1 - weight) * chances)


def _likeness(face: NamedFace, descriptors: Floats) -> float:
    return float((face.descriptors @ descriptors.T).max())


def _on_the_ink(view: View, poses: Poses) -> Poses:
    """The poses moved to the middle of their ink, since the aligner places a logo less exactly than pips."""
    poses = poses.copy()
    for _ in range(2):
        weights = np.maximum(_ink(view, poses), 0) ** 2 + 1e-9
        middles = weights @ _PLACES / weights.sum(axis=1, keepdims=True)
        poses[:, :, 2] += np.einsum("pij,pj->pi", poses[:, :, :2], middles)
    return poses


def _descriptors(view: View, poses: Poses) -> Floats:
    """A unit vector of each face's fine detail, for correlating. Blurred, all logos would look alike."""
    ink = _ink(view, poses)
    detail = ink - ink @ _BLUR
    return np.asarray(detail / (np.linalg.norm(detail, axis=1, keepdims=True) + 1e-6))


def _ink(view: View, poses: Poses) -> Floats:
    ink = ink_of(unlike_the_body(_FACE, _FACE.cut(view.channels, poses))[:, :, _ROUND])
    return np.asarray(ink - ink.mean(axis=1, keepdims=True))
