"""What each network is shown, and the right answers.

Each learns from the poses that the networks before it really produce, so it meets their mistakes in training.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from companion.rendering.rng import Rng
from companion.training.cases import Cases
from companion.training.examples import Example
from companion.vision.reader.marks import LETTERS, MARKS, NUMERALS
from companion.vision.reader.network import Network
from companion.vision.reader.patches import (
    Features,
    close_features,
    near_features,
    quick_features,
    wide_features,
)
from companion.vision.reader.poses import Floats, Poses, corrections
from companion.vision.reader.search import BRIEF, THOROUGH, centred, leads, rated_spots, settled
from companion.vision.reader.spots import find_spots

_IS_CHIRAL = np.array([mark in LETTERS + NUMERALS for mark in MARKS])  # A mirrored 2 is nearly a 5.
_SPOTS_OFF_THE_DICE = 50  # That the finder is shown, in a scene.
_LEAST_SHOWN = 0.04, 0.15  # The share of passes that show even the easiest case: of no die, and of a face.


class Lesson(NamedTuple):
    """The task of one network."""

    features: Features
    classes: int  # 0 for a regression.
    advance: Callable[[Example, Poses, Network, Rng], Poses]  # The step that the network before this takes.
    choose: Callable[[Example, Poses, Rng], Cases]
    ask: Callable[[Cases, Rng], tuple[Cases, Floats]]  # The cases as they are shown this time, and answers.
    need: Callable[[Cases, Floats, Floats], Floats] | None = None  # How often each case is worth showing.


def _spots(example: Example, *_: object) -> Poses:
    return find_spots(example.view)


def _leads(example: Example, _: Poses, finder: Network, rng: Rng) -> Poses:
    """The finder's leads, less half of those on dice, since each die has several."""
    found = Cases.at(leads(*rated_spots(example.view, finder), THOROUGH), example, 0)
    return found[(found.gaps > 0.9) | (rng.random(len(found)) < 0.5)].poses


def _centred(example: Example, poses: Poses, centrer: Network, _: Rng) -> Poses:
    return centred(example.view, poses, centrer)


def _settled(example: Example, poses: Poses, aligner: Network, rng: Rng) -> Poses:
    return settled(example.view, poses, aligner, rng.pick({BRIEF: 1, THOROUGH: 1}))


def _on_and_off_the_dice(example: Example, spots: Poses, rng: Rng) -> Cases:
    cases = Cases.at(spots, example, jitter=0.03)
    is_chosen = rng.random(len(cases)) < _SPOTS_OFF_THE_DICE / (len(cases) + 1)
    return cases[_is_on_top(cases) | (is_chosen & ((cases.gaps > 0.6) | (cases.misfits > 0.75)))]


def _near_a_die(example: Example, poses: Poses, _: Rng) -> Cases:
    cases = Cases.at(poses, example, jitter=0.06)
    return cases[(cases.gaps < 0.55) & (cases.misfits < 0.6)]


def _on_a_die(example: Example, poses: Poses, _: Rng) -> Cases:
    cases = Cases.joined([Cases.at(poses, example, 0.03), Cases.at(example.tops_in_view, example, 0.06)])
    return cases[(cases.gaps < 0.42) & (cases.misfits < 0.6)]


def _proposed_or_true(example: Example, poses: Poses, _: Rng) -> Cases:
    return Cases.joined([Cases.at(poses, example, 0.02), Cases.at(example.tops_in_view, example, 0.04)])


def _is_on_top(cases: Cases) -> Floats:
    return (cases.gaps < 0.42) & (cases.misfits < 0.5)


def _whether_on_top(cases: Cases, rng: Rng) -> tuple[Cases, Floats]:
    return cases.jittered(rng), _is_on_top(cases).astype(int)


def _corrections(cases: Cases, rng: Rng) -> tuple[Cases, Floats]:
    cases = cases.jittered(rng)
    tops = cases.tops.copy()
    tops[:, :, 0] *= np.sign(np.linalg.det(cases.poses[:, :, :2]))[:, None]  # Mirrored if the pose is.
    return cases, corrections(cases.poses, tops)


def _marks(cases: Cases, rng: Rng) -> tuple[Cases, Floats]:
    cases = cases.jittered(rng)
    answers = np.where((cases.gaps < 0.25) & (cases.misfits < 0.4), cases.marks, 0)
    return cases.unmirrored(_IS_CHIRAL[answers]), answers


def doubts(cases: Cases, answers: Floats, chances: Floats) -> Floats:
    """The chance that was given to wrong answers.

    A pose that is somewhat off its die may be given that die's face, or be called no die. It must not be
    given another face, as when one pip of a 2 is taken for a 1.
    """
    gaps, misfits, rows = cases.gaps, cases.misfits, np.arange(len(cases))
    is_off = (gaps < 0.3) & (misfits < 0.48) & ((gaps > 0.16) | (misfits > 0.28))
    right = np.where(is_off, chances[:, 0] + chances[rows, cases.marks], chances[rows, answers])
    return np.asarray(np.maximum(1 - right, 0))


def _by_doubt(cases: Cases, answers: Floats, chances: Floats) -> Floats:
    return np.asarray(
        np.clip(2 * np.sqrt(doubts(cases, answers, chances)), np.take(_LEAST_SHOWN, answers > 0), 1)
    )


LESSONS = {
    "finder": Lesson(quick_features, 2, _spots, _on_and_off_the_dice, _whether_on_top),
    "centrer": Lesson(wide_features, 0, _leads, _near_a_die, _corrections),
    "aligner": Lesson(near_features, 0, _centred, _on_a_die, _corrections),
    "classifier": Lesson(close_features, len(MARKS), _settled, _proposed_or_true, _marks, _by_doubt),
}
