"""What each network is shown, and the right answers.

Each learns from the poses that the networks before it really produce, so it meets their mistakes in training.
"""

from dataclasses import dataclass

import numpy as np

from companion.rendering.rng import Rng
from companion.rendering.scenes import LabelledPicture
from companion.vision.reader.marks import LETTERS, MARKS, NUMERALS
from companion.vision.reader.network import Network
from companion.vision.reader.patches import (
    DIE_SIZE,
    View,
    close_features,
    near_features,
    quick_features,
    rescaled,
    wide_features,
)
from companion.vision.reader.poses import (
    SYMMETRIES,
    Floats,
    Poses,
    centres,
    corrections,
    distances,
    reshaped,
    scaled,
    sizes,
)
from companion.vision.reader.search import classified

Batch = tuple[Floats, Floats]  # Inputs, and the answer to each.
_IS_CHIRAL = np.array([mark in LETTERS + NUMERALS for mark in MARKS])  # A mirrored 2 is nearly a 5.
_LARGEST_VIEW = 11 * DIE_SIZE


@dataclass(frozen=True)
class Example:
    """A scene as the reader would have scaled it."""

    picture: Floats
    tops: Poses
    marks: Floats  # Indices into MARKS.

    @property
    def view(self) -> View:
        return View(self.picture)

    def nearest(self, poses: Poses) -> tuple[Floats, Floats, Floats]:
        """For each pose the closest die, how many edges away it is, and the log of the ratio in size."""
        if not len(self.tops):
            return np.zeros(len(poses), int), np.full(len(poses), np.inf), np.zeros(len(poses))
        gaps = distances(poses, self.tops) / sizes(self.tops)
        die = gaps.argmin(axis=1)
        return die, gaps.min(axis=1), abs(np.log(sizes(poses) / sizes(self.tops)[die]))


def example_of(scene: LabelledPicture, rng: Rng, is_measured: bool = False) -> Example:
    """A scene scaled for the networks, with a random error in die size that is small if `is_measured`."""
    error = np.exp(rng.normal(0, 0.08) if is_measured else rng.normal(0.02, 0.16))
    if not is_measured and rng.happens(0.07):  # The search for the size tries some that are far out.
        error = rng.pick({rng.between(0.2, 0.45): 1, rng.between(2.3, 5): 1})
    picture = rescaled(scene.picture, DIE_SIZE * error / scene.die_size)
    tops = scaled(scene.tops, len(picture) / len(scene.picture))
    marks = np.array([MARKS.index(mark) for mark in scene.marks], int)
    return Example(picture[:_LARGEST_VIEW, :_LARGEST_VIEW].copy(), tops, marks)


def finding(example: Example, spots: Poses, rng: Rng) -> Batch:
    _, gap, misfit = example.nearest(spots)
    is_on_top = (gap < 0.42) & (misfit < 0.5)
    is_elsewhere = ((gap > 0.6) | (misfit > 0.75)) & (rng.random(len(spots)) < 50 / (len(spots) + 1))
    chosen = is_on_top | is_elsewhere
    return quick_features(example.view, _jittered(spots[chosen], rng, 0.03)), is_on_top[chosen].astype(int)


def centring(example: Example, leads: Poses, rng: Rng) -> Batch:
    poses, tops = _matched(example, _jittered(leads, rng, 0.06), gap=0.55, misfit=0.6)
    return wide_features(example.view, poses), corrections(poses, tops)


def aligning(example: Example, centred: Poses, rng: Rng) -> Batch:
    poses = np.concatenate([_jittered(centred, rng, 0.03), _jittered(_in_view(example), rng, 0.06)])
    poses, tops = _matched(example, poses, gap=0.42, misfit=0.6)
    return near_features(example.view, poses), corrections(poses, tops)


def classifying(example: Example, proposals: Poses, rng: Rng) -> Batch:
    poses = np.concatenate([_jittered(proposals, rng, 0.02), _jittered(_in_view(example)[::2], rng, 0.04)])
    die, gap, misfit = example.nearest(poses)
    is_face, is_not = (gap < 0.16) & (misfit < 0.28), (gap > 0.27) | (misfit > 0.45)
    is_not &= rng.random(len(poses)) < np.where(gap < 1, 0.5, 1)  # Most of them are beside a die.
    answers = np.zeros(len(poses), int)
    answers[is_face] = example.marks[die[is_face]]
    poses[_IS_CHIRAL[answers] & (np.linalg.det(poses[:, :, :2]) < 0), :, 0] *= -1
    return close_features(example.view, poses[is_face | is_not]), answers[is_face | is_not]


def hard_cases(view: View, proposals: Poses, classifier: Network) -> Poses:
    """The proposals that the classifier does not plainly reject, and a few that it does."""
    is_hard = classified(view, proposals, classifier, turns=1)[:, 0] < 0.997
    return np.asarray(proposals[is_hard | (np.arange(len(proposals)) % 8 == 7)])


def _in_view(example: Example) -> Poses:
    is_inside = (abs(centres(example.tops) / len(example.picture) - 0.5) < 0.5).all(axis=1)
    return example.tops[is_inside & (abs(np.log(sizes(example.tops) / DIE_SIZE)) < 0.65)]


def _matched(example: Example, poses: Poses, gap: float, misfit: float) -> tuple[Poses, Poses]:
    """The poses that are near a die, and that die's top for each, mirrored if the pose is."""
    die, gaps, misfits = example.nearest(poses)
    is_near = (gaps < gap) & (misfits < misfit)
    poses, tops = poses[is_near], example.tops[die[is_near]]
    tops[:, :, 0] *= np.sign(np.linalg.det(poses[:, :, :2]))[:, None]
    return poses, tops


def _jittered(poses: Poses, rng: Rng, spread: float) -> Poses:
    """The poses with small random errors, each also turned or mirrored at random."""
    count = len(poses)
    zoom = 1 + rng.normal(0, spread, (count, 1, 1))
    twist = rng.normal(0, 1.5 * spread, (count, 1, 1)) * SYMMETRIES[1]
    warp = zoom * np.eye(2) + twist + rng.normal(0, spread / 2, (count, 2, 2))
    jittered = reshaped(poses, warp @ SYMMETRIES[rng.integers(len(SYMMETRIES), size=count)])
    jittered[:, :, 2] += rng.normal(0, spread, (count, 2)) * sizes(poses)[:, None]
    return jittered
