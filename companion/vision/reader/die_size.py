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
from companion.vision.reader.search import Care, glanced, leads, rated_spots
from companion.vision.reader.spots import MOST_SPOTS

STEP = 1.55  # Between the sizes that are tried.
USUAL_ACROSS = 18  # A picture is seldom more dice across than this.
USUAL_SPOTS = 250  # Of each size.
MOST_LEADS = 32
ENOUGH_EVIDENCE = 40
_SIZING = Care(weakest=0.2, faintest=0, apart=0.7, alignments=2, slightest=0)


def find_die_size(picture: Picture, model: Model, within: Mask | None = None) -> float | None:
    """The size with the most evidence. Small dice are dear to seek, so larger ones are tried first."""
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
    """The scaled pictures are laid side by side, so that the best leads of all are followed at once."""
    views = [View(rescaled(picture, DIE_SIZE / rungs[0]))]
    views += (View(rescaled(views[-1].colour, 1 / STEP)) for _ in rungs[1:])
    strip, lefts = _side_by_side([view.colour for view in views])
    found = [rated_spots(view, model.finder, within, most_spots, _SIZING.weakest) for view in views]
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
    """And where each begins."""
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
    """Many things look like a 1, a 2 or a letter: a pip with a glint in it, or two small dice."""
    certainty = -np.log(1.0001 - detection.confidence)
    return float(certainty**2 * (1 if detection.mark in PIPS[2:] else 0.4))
