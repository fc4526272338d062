"""Poses, which say where a face lies in a picture, and corrections to them.

A pose is a 2 × 3 matrix that takes the square from (-½, -½) to (½, ½) onto the face. Poses come in stacks.
A correction is what the networks learn: a shift, a stretch and a turn, as seen from the pose itself.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
Poses = NDArray[Any]

IDENTITY = np.eye(2, dtype=np.float32)
_QUARTER_TURNS = [np.linalg.matrix_power([[0, -1], [1, 0]], turns) for turns in range(4)]
SYMMETRIES = np.array([turn * [flip, 1] for flip in (1, -1) for turn in _QUARTER_TURNS], np.float32)

# Shifts and stretches are small numbers. These weights make their errors count as much as the turn's.
_WEIGHTS = np.array([6, 6, 5, 5, 5, 0.7, 0.7], np.float32)


def upright(centres: Floats, size: float | Floats) -> Poses:
    """Unrotated poses at these centres. `size` is an edge, or a 2 × 2 stretch."""
    poses = np.zeros((len(centres), 2, 3), np.float32)
    poses[:, :, :2], poses[:, :, 2] = np.dot(size, IDENTITY), centres
    return poses


def placed(degrees: float, size: float = 1, x: float = 0, y: float = 0) -> Floats:
    cosine, sine = size * np.cos(np.radians(degrees)), size * np.sin(np.radians(degrees))
    return np.array([[cosine, -sine, x], [sine, cosine, y]], np.float32)


def composed(poses: Poses, within: Poses) -> Poses:
    """Each of `within`, taken as relative to each of `poses`. The results are grouped by pose."""
    all_pairs = poses[:, None, :, :2] @ within
    all_pairs[..., 2] += centres(poses)[:, None]
    return np.asarray(all_pairs.reshape(-1, 2, 3))


def centres(poses: Poses) -> Floats:
    return poses[:, :, 2]


def sizes(poses: Poses) -> Floats:
    """The edge of each die: the longest stretch, since a slanting view shortens the others."""
    a, b, c, d = poses[:, 0, 0], poses[:, 0, 1], poses[:, 1, 0], poses[:, 1, 1]
    return np.asarray((np.hypot(a + d, b - c) + np.hypot(a - d, b + c)) / 2)


def stretches(poses: Poses) -> Floats:
    """How large and how foreshortened each face is, however it is turned."""
    axes, lengths, _ = np.linalg.svd(poses[:, :, :2])
    return np.asarray((axes * lengths[:, None]) @ axes.transpose(0, 2, 1))


def distances(these: Poses, those: Poses) -> Floats:
    across, down = these[:, 0, 2, None] - those[:, 0, 2], these[:, 1, 2, None] - those[:, 1, 2]
    return np.asarray(np.sqrt(across * across + down * down))


def are_clear_of(these: Poses, those: Poses, edges: float) -> NDArray[np.bool_]:
    """For each of `these` poses, whether it is more than so many edges from all of `those`."""
    return np.asarray((distances(these, those) > edges * sizes(those)).all(axis=1))


def scaled(poses: Poses, scale: float | Floats) -> Poses:
    """Where the poses are once their picture has been scaled, by one factor or by one across and one down."""
    moved = np.asarray((poses.transpose(0, 2, 1) * scale).transpose(0, 2, 1), np.float32)
    moved[:, :, 2] += (scale - 1) / 2
    return moved


def reshaped(poses: Poses, matrices: Floats) -> Poses:
    """Each pose about the same centre, turned, mirrored or stretched in its own frame."""
    return np.asarray(np.concatenate([poses[:, :, :2] @ matrices, poses[:, :, 2:]], axis=2), np.float32)


def corrections(poses: Poses, targets: Poses) -> Floats:
    """The correction that takes each pose to its target, ignoring quarter turns."""
    inverse = np.linalg.inv(poses[:, :, :2])
    shift = (inverse @ (targets[:, :, 2:] - poses[:, :, 2:]))[:, :, 0]
    left, lengths, right = np.linalg.svd(inverse @ targets[:, :, :2])
    stretch = (left * np.log(lengths)[:, None]) @ left.transpose(0, 2, 1)
    turn = left @ right
    angle = 4 * np.arctan2(turn[:, 1, 0], turn[:, 0, 0])
    parts = [shift, stretch[:, 0, 0], stretch[:, 1, 1], stretch[:, 0, 1], np.cos(angle), np.sin(angle)]
    return np.asarray(np.column_stack(parts) * _WEIGHTS, np.float32)


def corrected(poses: Poses, changes: Floats) -> Poses:
    x, y, wide, high, skew, cosine, sine = (changes / _WEIGHTS).T
    angle = np.arctan2(sine, cosine) / 4
    turn = _matrices(np.cos(angle), -np.sin(angle), np.sin(angle), np.cos(angle))
    logarithm = _matrices(wide, skew, skew, high).clip(-0.8, 0.8)
    stretch = IDENTITY + logarithm + logarithm @ logarithm / 2  # Near enough its exponential.
    moved = reshaped(poses, stretch @ turn)
    moved[:, :, 2] += poses[:, :, 0] * x[:, None] + poses[:, :, 1] * y[:, None]
    return moved


def distinct(poses: Poses, scores: Floats, apart: float, limit: int) -> NDArray[np.intp]:
    """Indices, best first, of the poses that are at least `apart` edges from every better one."""
    order = np.argsort(-scores, kind="stable")[: 8 * limit]
    ranked = poses[order]
    edges = sizes(ranked)
    crowds = distances(ranked, ranked) < apart * (edges + edges[:, None]) / 2
    kept, crowded = [], np.zeros(len(order), bool)
    for index, crowd in enumerate(crowds):
        if not crowded[index]:
            kept.append(index)
            crowded |= crowd
    return order[kept[:limit]]


def _matrices(*entries: Floats) -> Floats:
    return np.array(entries).T.reshape(-1, 2, 2)
