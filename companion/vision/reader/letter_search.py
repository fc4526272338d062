"""The search in a letter set. A letter has less to align by than pips, so it is looked at from all round."""

from collections.abc import Iterator

import numpy as np

from companion.vision.reader.network import Model
from companion.vision.reader.patches import View
from companion.vision.reader.poses import Floats, Poses, centres, placed, stretches, upright
from companion.vision.reader.reading import Mask
from companion.vision.reader.search import (
    OBVIOUS,
    THOROUGH,
    Search,
    aligned,
    best_apart,
    classified,
    confidence_of,
    glanced,
    leads,
    rated_spots,
    retried,
)

_EFFORT = THOROUGH._replace(min_presence=0.0005)
_MOST_LONG_LOOKS = 7
_ALL_ROUND = np.array([placed(degrees) for degrees in range(0, 360, 30)])


def letter_search(view: View, model: Model, within: Mask | None = None) -> Iterator[Search]:
    spots, odds = rated_spots(view, model.finder, within)
    poses, _ = glanced(view, leads(spots, odds, _EFFORT), model, _EFFORT)
    poses = aligned(view, poses, model.aligner)
    poses, chances = best_apart(poses, classified(view, poses, model.classifier, turns=4))
    if len(unclear := np.flatnonzero(confidence_of(chances) < OBVIOUS)[:_MOST_LONG_LOOKS]):
        starts = upright(centres(poses[unclear]), _shape_of_a_top(poses, chances))
        poses[unclear], chances[unclear] = _long_look(view, starts, model)
    yield Search(*best_apart(poses, chances), spots, odds)


def _shape_of_a_top(poses: Poses, chances: Floats) -> Floats:
    """The mean stretch of the clearest tops. One camera foreshortens every top alike."""
    weights = confidence_of(chances[:3]) ** 4 + 1e-12
    return np.asarray(np.average(stretches(poses[:3]), axis=0, weights=weights))


def _long_look(view: View, starts: Poses, model: Model) -> tuple[Poses, Floats]:
    """The best pose found from each start at twelve angles, and the chances by all those tries."""
    tries, chances = retried(view, starts, _ALL_ROUND, model, turns=1)
    pooled = np.sqrt(chances).mean(axis=1) ** 2  # As roots, so that a few odd opinions count for little.
    best = tries[np.arange(len(starts)), confidence_of(chances).argmax(axis=1)]
    return best, pooled / pooled.sum(axis=1, keepdims=True)
