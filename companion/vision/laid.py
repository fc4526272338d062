"""Finds dice that the reader may not know, by how the tray differs from when it was empty."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.messages import Refusal, msg
from companion.vision.crops import scaled, zoomed
from companion.vision.network import Model
from companion.vision.patches import DIE_SIZE, View, Window, rescaled
from companion.vision.poses import Floats, Poses, centres, distances, reshaped, sizes
from companion.vision.reader import Reader
from companion.vision.reading import Picture
from companion.vision.search import aligned, centred
from companion.vision.sightings import SMALLEST_DIE

WIDTH = 480  # Pictures are compared at this size.
CONTRAST = 0.16  # As a logarithm.
LARGEST_DIE = 0.3  # Of the picture's shorter side.
UNTOUCHED = 0.95  # A correlation.
_DIE = Window(side=16, span=0.8)
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 30)
_TURNS = np.array([[[np.cos(a), -np.sin(a)], [np.sin(a), np.cos(a)]] for a in np.arange(8) * np.pi / 16])


def differs(before: Picture, after: Picture) -> bool:
    """By more than noise and a change of exposure."""
    return before.shape != after.shape or bool(_changed(_difference(before, after)).any())


def check_empty(picture: Picture, model: Model) -> None:
    """A lone pip or a letter is let pass: many a screw and knot looks like one, and cannot be taken out."""
    if any(die.face in range(2, 7) and not die.doubtful for die in Reader(model).read(picture).dice):
        raise Refusal(msg("There is a die in the tray, or something like one. Take it out."))


def laid_dice(empty: Picture, picture: Picture, model: Model) -> Poses:
    """The top of each die that lies by itself."""
    squares = scaled(_squares(_difference(empty, picture)), picture.shape[1] / WIDTH)
    if (sizes(squares) > LARGEST_DIE * min(picture.shape[:2])).any():
        raise Refusal(msg("Something large is in the tray. Take your hand away, and keep the dice apart."))
    squares = squares[sizes(squares) >= SMALLEST_DIE]
    if not len(squares):
        return squares
    edges = np.sort(sizes(squares))
    usual = edges[len(edges) // 2]
    return settled(picture, squares[abs(np.log(sizes(squares) / usual)) < 0.3], model)


def is_untouched(pose: Floats, before: Picture, after: Picture) -> bool:
    then, now = (_DIE.cut(picture, pose[None])[0] @ np.ones(3) for picture in (before, after))
    then, now = then - then.mean(), now - now.mean()
    return bool(then @ now > UNTOUCHED * np.linalg.norm(then) * np.linalg.norm(now))


def settled(picture: Picture, rough: Poses, model: Model) -> Poses:
    """Each pose moved onto its die's top, if the networks agree where that is from several starts."""
    scale = DIE_SIZE / float(np.median(sizes(rough)))
    small, starts = zoomed(picture, rough, scale)
    return scaled(np.array([_settled(View(small), start, model) for start in starts]), 1 / scale)


def _settled(view: View, start: Floats, model: Model) -> Floats:
    poses = centred(view, reshaped(np.repeat(start[None], len(_TURNS), axis=0), _TURNS), model.centrer)
    for _ in range(2):
        poses = aligned(view, poses, model.aligner)
    best: Floats = poses[distances(poses, poses).sum(axis=1).argmin()]
    edge = sizes(start[None])[0]
    is_near = np.linalg.norm(centres(best[None]) - start[:, 2]) < 0.4 * edge
    return best if is_near and 0.65 < sizes(best[None])[0] / edge < 1.2 else start


def _difference(before: Picture, after: Picture) -> Floats:
    """For each colour, how much lighter it has become than the picture as a whole."""
    then, now = (
        cv2.LUT(cv2.GaussianBlur(rescaled(each, WIDTH / each.shape[1]), (5, 5), 0), _LOGARITHM)
        for each in (before, after)
    )
    difference = now - then
    return np.asarray(difference - np.median(difference[::8, ::8], axis=(0, 1)))


def _changed(difference: Floats) -> NDArray[np.uint8]:
    mask = (abs(difference).max(axis=2) > CONTRAST).astype(np.uint8)
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)))


def _squares(difference: Floats) -> Poses:
    mask = cv2.morphologyEx(_changed(difference), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    # A shadow darkens all three colours alike, so it counts for less.
    unshadowed = np.maximum(difference.max(axis=2), np.ptp(difference, axis=2)) > 1.5 * CONTRAST
    squares = [_square(outline, unshadowed) for outline in outlines]
    return np.array([square for square in squares if square is not None], np.float32).reshape(-1, 2, 3)


def _square(outline: Floats, unshadowed: NDArray[np.bool_]) -> Floats | None:
    """Round the die without its shadow, if enough is left without. None for two dice that touch."""
    inside = cv2.drawContours(np.zeros(unshadowed.shape, np.uint8), [outline], 0, (1,), cv2.FILLED)
    body = np.argwhere((inside > 0) & unshadowed)[:, ::-1].astype(np.int32)
    if len(body) and cv2.contourArea(hull := cv2.convexHull(body)) > 0.45 * cv2.contourArea(outline):
        outline = hull
    (x, y), (width, height), degrees = cv2.minAreaRect(outline)
    if max(width, height) > 1.6 * min(width, height) and max(width, height) < LARGEST_DIE * len(inside):
        return None
    turn = np.sqrt(width * height) * np.exp(1j * np.radians(degrees))
    return np.array([[turn.real, -turn.imag, x], [turn.imag, turn.real, y]])
