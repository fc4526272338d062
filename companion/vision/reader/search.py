"""From spots to faces: find, centre, align, classify. Each step is one small network."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from companion.vision.reader.marks import MARKS
from companion.vision.reader.network import Model, Network
from companion.vision.reader.patches import (
    DIE_SIZE,
    View,
    close_features,
    near_features,
    quick_features,
    wide_features,
)
from companion.vision.reader.poses import (
    Floats,
    Poses,
    are_clear_of,
    centres,
    composed,
    corrected,
    distances,
    distinct,
    placed,
    sizes,
)
from companion.vision.reader.reading import Mask
from companion.vision.reader.spots import MOST_SPOTS, find_spots

MOST_LEADS = 120
_CLEAR, OBVIOUS = 0.97, 0.995  # Confidences.
_SQUARE = 0.945
_OVERHANG = 0.15  # How far the middle of a face may be outside the picture, in edges.
_SAME_DIE = 0.45  # How far apart two sightings of one face may be, in edges.
_MOST_SECOND_LOOKS = 6
_TURNS = np.array([placed(degrees) for degrees in (0, 90, 180, 270)])
_OTHER_STARTS = np.array(
    [
        placed(degrees=45),
        placed(degrees=90, size=1.3),
        placed(degrees=225, size=0.78),
        placed(degrees=23, size=1.1, x=0.2, y=0.1),
        placed(degrees=115, size=1.1, x=-0.2, y=0.1),
        placed(degrees=200, size=1.1, y=-0.2),
    ]
)


class Effort(NamedTuple):
    """The thresholds that decide how much work a search does."""

    min_strength: float  # Of a spot, as a share of the strongest.
    min_odds: float  # The log-odds that make a spot a lead.
    apart: float  # The least distance between leads, in edges.
    alignments: int
    min_confidence: float  # The confidence that earns a second look.
    min_presence: float = 0.01  # The presence, after one pass, under which a face is given up.


HASTY = Effort(min_strength=0.15, min_odds=0, apart=0.7, alignments=1, min_confidence=0.03)
BRIEF = Effort(min_strength=0, min_odds=-0.5, apart=0.5, alignments=1, min_confidence=0.03)
THOROUGH = Effort(min_strength=0, min_odds=-2.5, apart=0.3, alignments=2, min_confidence=0.008)


class Search(NamedTuple):
    poses: Poses  # What may be tops of dice, likeliest first.
    chances: Floats  # Of each mark, for each of them.
    spots: Poses
    odds: Floats  # The log-odds of each spot being on top of a die.


def rated_spots(
    view: View, finder: Network, within: Mask | None = None, most: int = MOST_SPOTS, min_strength: float = 0
) -> tuple[Poses, Floats]:
    """The spots in a view, and the log-odds of each being on top of a die."""
    spots = find_spots(view, within, most, min_strength)
    return spots, finder(quick_features(view, spots))[:, 0]


def leads(spots: Poses, odds: Floats, effort: Effort) -> Poses:
    """The spots that are worth a closer look, likeliest first."""
    spots, odds = spots[odds > effort.min_odds], odds[odds > effort.min_odds]
    return spots[distinct(spots, odds, effort.apart, limit=MOST_LEADS)]


def centred(view: View, poses: Poses, centrer: Network) -> Poses:
    return corrected(poses, centrer(wide_features(view, poses)))


def aligned(view: View, poses: Poses, aligner: Network) -> Poses:
    return corrected(poses, aligner(near_features(view, poses)))


def merged(poses: Poses) -> Poses:
    """One pose for each group that has converged on the same place."""
    return poses[distinct(poses, -np.arange(len(poses)), apart=0.12, limit=MOST_LEADS)]


def settled(view: View, poses: Poses, aligner: Network, effort: Effort) -> Poses:
    for _ in range(effort.alignments):
        poses = aligned(view, merged(poses), aligner)
    return merged(poses)


def classified(view: View, poses: Poses, classifier: Network, turns: int) -> Floats:
    """The chance of each mark at each pose, averaged over up to four quarter turns of the face."""
    turned = composed(poses, _TURNS[:turns])
    scores = classifier(close_features(view, turned)).reshape(len(poses), turns, len(MARKS)).mean(axis=1)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def retried(view: View, poses: Poses, starts: Poses, model: Model, turns: int) -> tuple[Poses, Floats]:
    """For each pose and each start within it, where the aligner ends, and the chance of each mark there."""
    tries = composed(poses, starts)
    for _ in range(2):
        tries = aligned(view, tries, model.aligner)
    chances = classified(view, tries, model.classifier, turns)
    return tries.reshape(-1, len(starts), 2, 3), chances.reshape(-1, len(starts), len(MARKS))


def glanced(view: View, leads: Poses, model: Model, effort: Effort) -> tuple[Poses, Floats]:
    """The poses that may be faces after one pass, likeliest first, with the chance of each mark."""
    poses = settled(view, centred(view, leads, model.centrer), model.aligner, effort)
    poses = poses[_is_plausible(view, poses)]
    chances = classified(view, poses, model.classifier, turns=1)
    may_be_a_face = chances[:, 0] < 1 - effort.min_presence
    return best_apart(poses[may_be_a_face], chances[may_be_a_face])


def searches(view: View, model: Model, first: Effort = BRIEF, within: Mask | None = None) -> Iterator[Search]:
    """Yields a quick search, and then adds a thorough one wherever that found nothing obvious."""
    spots, odds = rated_spots(view, model.finder, within, min_strength=first.min_strength)
    poses, chances = _examined(view, leads(spots, odds, first), model, first)
    yield Search(poses, chances, spots, odds)
    if first.min_strength:
        spots, odds = rated_spots(view, model.finder, within)
    is_elsewhere = are_clear_of(spots, poses[confidence_of(chances) > OBVIOUS], edges=0.5)
    more, their_chances = _examined(
        view, leads(spots[is_elsewhere], odds[is_elsewhere], THOROUGH), model, THOROUGH
    )
    both = np.concatenate([poses, more]), np.concatenate([chances, their_chances])
    yield Search(*_combined(*both), spots, odds)


def _combined(poses: Poses, chances: Floats) -> tuple[Poses, Floats]:
    """The best sighting of each die, with its face by all of them. One pip of a 2 alone is a very clear 1."""
    best, own = best_apart(poses, chances)
    faces = (distances(best, poses) < _SAME_DIE * sizes(best)[:, None]) @ chances[:, 1:]
    return best, with_faces(own, faces)


def with_faces(chances: Floats, faces: Floats) -> Floats:
    """The same chance of a die, shared among the marks in these proportions."""
    shares = faces / (faces.sum(axis=1, keepdims=True) + 1e-12)
    return np.hstack([chances[:, :1], (1 - chances[:, :1]) * shares])


def _examined(view: View, leads: Poses, model: Model, effort: Effort) -> tuple[Poses, Floats]:
    """The faces at these leads, and their chances. The less clear one is, the more passes it gets."""
    poses, chances = glanced(view, leads, model, effort)
    # One alignment finds only part of a lean.
    is_slanting = abs(np.linalg.det(poses[:, :, :2])) < _SQUARE * sizes(poses) ** 2
    if (is_open := is_slanting | (confidence_of(chances) < OBVIOUS)).any():
        poses[is_open] = aligned(view, poses[is_open], model.aligner)
        chances[is_open] = classified(view, poses[is_open], model.classifier, turns=4)
        poses, chances = best_apart(poses, chances)
    confidence = confidence_of(chances)
    is_unclear = (confidence > effort.min_confidence) & (confidence < _CLEAR)
    unclear = np.flatnonzero(is_unclear)[:_MOST_SECOND_LOOKS]
    if not len(unclear):
        return poses, chances
    poses[unclear], chances[unclear] = _second_look(view, poses[unclear], chances[unclear], model)
    return best_apart(poses, chances)


def _second_look(view: View, poses: Poses, chances: Floats, model: Model) -> tuple[Poses, Floats]:
    """Aligns each face anew from other starts. A die is clear from most of them, and clutter from few."""
    tries, tried_chances = retried(view, poses, _OTHER_STARTS, model, turns=2)
    tried_chances = np.concatenate([chances[:, None], tried_chances], axis=1)
    tries = np.concatenate([poses[:, None], tries], axis=1)
    stayed = np.linalg.norm(tries[..., 2] - poses[:, None, :, 2], axis=2) < _SAME_DIE * sizes(poses)[:, None]
    weights = stayed * (confidence_of(tried_chances) + 0.05)
    best = tries[np.arange(len(poses)), weights.argmax(axis=1)]
    return best, np.einsum("pt,ptm->pm", weights / weights.sum(axis=1, keepdims=True), tried_chances)


def _is_plausible(view: View, poses: Poses) -> Floats:
    half = np.divide(view.colour.shape[1::-1], 2)
    is_in_view = (abs(centres(poses) - half) < half + _OVERHANG * DIE_SIZE).all(axis=1)
    return np.asarray(is_in_view & (abs(np.log(sizes(poses) / DIE_SIZE)) < np.log(2)))


def best_apart(poses: Poses, chances: Floats) -> tuple[Poses, Floats]:
    best = distinct(poses, confidence_of(chances), apart=0.62, limit=MOST_LEADS)
    return poses[best], chances[best]


def confidence_of(chances: Floats) -> Floats:
    return np.asarray(chances[..., 1:].max(axis=-1))
