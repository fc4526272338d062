"""How large the dice in a picture are, when nobody has said."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.reader.detections import Detection, smallest_die_in
from companion.vision.reader.marks import PIPS
from companion.vision.reader.network import Model
from companion.vision.reader.patches import DIE_SIZE, View, rescaled
from companion.vision.reader.poses import Floats, sizes
from companion.vision.reader.reading import Mask, Picture
from companion.vision.reader.search import Effort, glanced, leads, rated_spots
from companion.vision.reader.spots import MOST_SPOTS

STEP = 1.55  # Between the sizes that are tried.
USUAL_ACROSS = 18  # A picture is seldom more dice across than this.
USUAL_SPOTS = 250  # Of each size.
MOST_LEADS = 32
ENOUGH_EVIDENCE = 40
_SIZING = Effort(min_strength=0.2, min_odds=0, apart=0.7, alignments=2, min_confidence=0)


def find_die_size(picture: Picture, model: Model, within: Mask | None = None) -> float | None:
    """The die size with the most evidence, if any. Small dice are slow to seek, so large ones come first."""
    usual = max(1.3 * smallest_die_in(picture), max(picture.shape[:2]) / USUAL_ACROSS)
    ladder = usual * STEP ** np.arange(-3, 12)
    ladder = ladder[(ladder > smallest_die_in(picture)) & (ladder < min(picture.shape[:2]))]
    seen: list[Detection] = []
    size = None
    for rungs in (ladder[ladder > usual], ladder[ladder == usual], ladder[ladder < usual]):
        if len(rungs):
            most_spots = USUAL_SPOTS if rungs[0] >= usual else MOST_SPOTS
            seen += _seen_at(rungs.tolist(), picture, model, within, most_spots)
        if seen:
            size, evidence = _likeliest_size(seen)
            if evidence > ENOUGH_EVIDENCE:
                break
    return size


def _seen_at(
    rungs: Sequence[float], picture: Picture, model: Model, within: Mask | None, most_spots: int
) -> list[Detection]:
    """The likely dice at these sizes. The scaled pictures are joined, to follow the best leads at once."""
    views = [View(rescaled(picture, DIE_SIZE / rungs[0]))]
    views += (View(rescaled(views[-1].colour, 1 / STEP)) for _ in rungs[1:])
    strip, lefts = _side_by_side([view.colour for view in views])
    found = [rated_spots(view, model.finder, within, most_spots, _SIZING.min_strength) for view in views]
    for (poses, _), left in zip(found, lefts, strict=True):
        poses[:, 0, 2] += left
    poses, odds = map(np.concatenate, zip(*found, strict=True))
    poses, chances = glanced(strip, leads(poses, odds, _SIZING)[:MOST_LEADS], model, _SIZING)
    zooms = np.take(rungs, np.searchsorted(lefts[1:], poses[:, 0, 2])) / DIE_SIZE
    return [
        each
        for each in map(Detection, poses * zooms[:, None, None], chances.tolist())
        if each.confidence > 0.5
    ]


def _side_by_side(pictures: Sequence[Picture]) -> tuple[View, Floats]:
    """The pictures joined in one strip, and the x at which each begins."""
    padded = [
        cv2.copyMakeBorder(each, 0, len(pictures[0]) - len(each), 0, 2 * DIE_SIZE, cv2.BORDER_REPLICATE)
        for each in pictures
    ]
    return View(cv2.hconcat(padded)), np.cumsum([0, *(each.shape[1] for each in padded[:-1])])


def _likeliest_size(seen: Sequence[Detection]) -> tuple[float, float]:
    logs = np.log(sizes(np.array([each.pose for each in seen])))
    support = (abs(logs - logs[:, None]) < 0.3) * [_evidence(each) for each in seen]
    best = support[support.sum(axis=1).argmax()]
    return float(np.exp(np.average(logs, weights=best))), float(best.sum())


def _evidence(detection: Detection) -> float:
    """A detection's weight as evidence of size. A glint or two small dice can pass for 1, 2 or a letter."""
    certainty = -np.log(1.0001 - detection.confidence)
    return float(certainty**2 * (1 if detection.mark in PIPS[2:] else 0.4))
