"""From spots to faces: find, centre, align, judge. Each step is one small network."""

import numpy as np

from companion.vision.network import Model, Network
from companion.vision.patches import DIE_SIZE, View, close_look, glance, wide_look
from companion.vision.poses import SYMMETRIES, Floats, Poses, corrected, distinct, reshaped, sizes
from companion.vision.spots import find_spots

MARKS = " 123456LCR*"  # The judge's classes. The first is "not the top of a die".
MOST_LEADS = 120
_FAINTEST_LEAD = -2.5  # In log-odds.


def leads(view: View, finder: Network) -> Poses:
    """The spots that are worth a closer look, likeliest first."""
    spots = find_spots(view)
    odds = finder(glance(view, spots))[:, 0]
    spots, odds = spots[odds > _FAINTEST_LEAD], odds[odds > _FAINTEST_LEAD]
    return spots[distinct(spots, odds, apart=0.3, limit=MOST_LEADS)]


def centred(view: View, poses: Poses, centrer: Network) -> Poses:
    return corrected(poses, centrer(wide_look(view, poses)))


def aligned(view: View, poses: Poses, aligner: Network) -> Poses:
    return corrected(poses, aligner(close_look(view, poses)))


def merged(poses: Poses) -> Poses:
    """One for each group of poses that have come to the same place."""
    return poses[distinct(poses, -np.arange(len(poses)), apart=0.12, limit=MOST_LEADS)]


def settled(view: View, poses: Poses, aligner: Network) -> Poses:
    for _ in range(2):
        poses = aligned(view, merged(poses), aligner)
    return merged(poses)


def proposals(view: View, finder: Network, centrer: Network, aligner: Network) -> Poses:
    return settled(view, centred(view, leads(view, finder), centrer), aligner)


def judged(view: View, poses: Poses, judge: Network, ways: int = len(SYMMETRIES)) -> Floats:
    """The chance of each mark at each pose, from the face seen turned and mirrored in several ways."""
    turned = reshaped(np.repeat(poses, ways, axis=0), np.tile(SYMMETRIES[:ways], (len(poses), 1, 1)))
    scores = judge(close_look(view, turned)).reshape(len(poses), ways, len(MARKS)).mean(axis=1)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def search(view: View, model: Model) -> tuple[Poses, Floats]:
    """Everything that may be the top of a die, with the chance of each mark."""
    poses = proposals(view, model.finder, model.centrer, model.aligner)
    poses = poses[abs(np.log(sizes(poses) / DIE_SIZE)) < np.log(2)]
    poses = poses[judged(view, poses, model.judge, ways=1)[:, 0] < 0.99]
    return poses, judged(view, poses, model.judge)
