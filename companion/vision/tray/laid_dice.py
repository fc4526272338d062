"""Finds dice that the reader may not know, by how the tray differs from when it was empty."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.messages import Refusal, msg
from companion.vision.crops import zoomed
from companion.vision.reader.detections import SMALLEST_DIE
from companion.vision.reader.network import Model
from companion.vision.reader.patches import DIE_SIZE, View, Window, rescaled
from companion.vision.reader.poses import Floats, Poses, centres, distances, reshaped, scaled, sizes
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Picture
from companion.vision.reader.search import aligned, centred

WIDTH = 480  # Pictures are compared at this size.
CONTRAST = 0.16  # As a logarithm.
DEEPEST_SHADOW = -1.0
LARGEST_DIE = 0.3  # Of the picture's shorter side.
UNTOUCHED = 0.95  # A correlation.
_DIE = Window(side=16, span=0.8)
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 30)
_TURNS = np.array([[[np.cos(a), -np.sin(a)], [np.sin(a), np.cos(a)]] for a in np.arange(8) * np.pi / 16])


def differs(before: Picture, after: Picture) -> bool:
    """Whether two pictures differ by more than noise and a change of exposure."""
    return before.shape != after.shape or bool(_changed(_difference(before, after)).any())


def check_empty(picture: Picture, model: Model) -> None:
    """Refuses a tray with a die in it. A 1 or a letter passes, since a screw or a knot may look like one."""
    if any(die.face in range(2, 7) and not die.doubtful for die in Reader(model).read(picture).dice):
        raise Refusal(msg("There is a die in the tray, or something like one. Take it out."))


def laid_dice(empty: Picture, picture: Picture, model: Model) -> Poses:
    """The pose of the top of each die that lies by itself."""
    squares = scaled(_squares(_difference(empty, picture)), picture.shape[1] / WIDTH)
    edges = sizes(squares)
    squares = squares[(edges >= SMALLEST_DIE) & (edges < LARGEST_DIE * min(picture.shape[:2]))]
    if not len(squares):
        return np.zeros((0, 2, 3), np.float32)
    edges = sizes(squares)
    is_alike = abs(np.log(edges / edges[:, None])) < 0.25
    return on_their_tops(picture, squares[is_alike[(is_alike @ edges).argmax()]], model)


def is_untouched(pose: Floats, before: Picture, after: Picture) -> bool:
    then, now = (_DIE.cut(picture, pose[None])[0] @ np.ones(3) for picture in (before, after))
    then, now = then - then.mean(), now - now.mean()
    return bool(then @ now > UNTOUCHED * np.linalg.norm(then) * np.linalg.norm(now))


def on_their_tops(picture: Picture, rough: Poses, model: Model) -> Poses:
    """Each pose moved onto its die's top, if the networks agree where that is from several starts."""
    scale = DIE_SIZE / float(np.median(sizes(rough)))
    small, starts = zoomed(picture, rough, scale)
    return scaled(np.array([_on_its_top(View(small), start, model) for start in starts]), 1 / scale)


def _on_its_top(view: View, start: Floats, model: Model) -> Floats:
    poses = centred(view, reshaped(np.repeat(start[None], len(_TURNS), axis=0), _TURNS), model.centrer)
    for _ in range(2):
        poses = aligned(view, poses, model.aligner)
    best: Floats = poses[distances(poses, poses).sum(axis=1).argmin()]
    edge = sizes(start[None])[0]
    is_near = np.linalg.norm(centres(best[None]) - start[:, 2]) < 0.4 * edge
    return best if is_near and 0.65 < sizes(best[None])[0] / edge < 1.2 else start


def _difference(before: Picture, after: Picture) -> Floats:
    """For each pixel and channel, the log of how much lighter it has become than the picture as a whole."""
    then, now = (
        cv2.LUT(cv2.GaussianBlur(rescaled(each, WIDTH / each.shape[1]), (5, 5), 0), _LOGARITHM)
        for each in (before, after)
    )
    difference = now - then
    return np.asarray(difference - np.median(difference[::8, ::8], axis=(0, 1)))


def _changed(difference: Floats) -> NDArray[np.uint8]:
    return _without_specks(abs(difference).max(axis=2) > CONTRAST)


def _squares(difference: Floats) -> Poses:
    """A square pose round each new thing, except arms, which reach in from a side, and dice that touch."""
    lightest = difference.max(axis=2)
    # A shadow darkens all three colours alike, and not very much.
    is_solid = (np.maximum(lightest, np.ptp(difference, axis=2)) > 1.5 * CONTRAST) | (
        lightest < DEEPEST_SHADOW
    )
    squares, shape = [], difference.shape[:2]
    for outline in _outlines(_changed(difference)):
        left, top, width, height = cv2.boundingRect(outline)
        if min(left, top, shape[1] - left - width, shape[0] - top - height) > 0:
            squares += [cv2.minAreaRect(each) for each in _without_shadows(outline, is_solid)]
    poses = [_pose_of(*square) for square in squares if max(square[1]) < 1.6 * min(square[1])]
    return np.array(poses, np.float32).reshape(-1, 2, 3)


def _without_shadows(outline: Floats, is_solid: NDArray[np.bool_]) -> list[Floats]:
    """The outlines left once shadows, which join dice, are removed, or the whole if too little is left."""
    inside = cv2.drawContours(np.zeros(is_solid.shape, np.uint8), [outline], 0, (1,), cv2.FILLED)
    bodies = _outlines(_without_specks(np.asarray(inside * is_solid)))
    return bodies if sum(map(cv2.contourArea, bodies)) > 0.35 * cv2.contourArea(outline) else [outline]


def _outlines(mask: NDArray[np.uint8]) -> list[Floats]:
    whole = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    return list(cv2.findContours(whole, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _without_specks(mask: NDArray[Any]) -> NDArray[np.uint8]:
    return np.asarray(cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)))


def _pose_of(centre: Sequence[float], sides: Sequence[float], degrees: float) -> Floats:
    turn = np.sqrt(sides[0] * sides[1]) * np.exp(1j * np.radians(degrees))
    return np.array([[turn.real, -turn.imag, centre[0]], [turn.imag, turn.real, centre[1]]])
