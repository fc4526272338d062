"""What the networks look at: small squares cut from the picture, freed of its brightness and colours."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.poses import Floats, Poses, sizes
from companion.vision.reading import Picture

DIE_SIZE = 26  # Pictures are scaled until a die's edge is about this many pixels.
_GREY = np.array([0.2, 0.45, 0.35], np.float32)


def rescaled(picture: Picture, scale: float) -> Picture:
    height, width = picture.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Exact halving is the only fast way that OpenCV has to average pixels.
    while picture.shape[1] > 1.6 * size[0] and picture.shape[0] > 1:
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)


@dataclass(frozen=True)
class View:
    """A picture at the scale at which the networks work."""

    colour: Picture

    @cached_property
    def grey(self) -> Picture:
        return cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY)

    @cached_property
    def soft(self) -> Picture:
        return cv2.GaussianBlur(self.grey, (5, 5), 0.8)


@dataclass(frozen=True)
class Window:
    """A grid of `side` × `side` samples that is `span` edges wide."""

    side: int
    span: float

    @cached_property
    def grid(self) -> Floats:
        y, x = (np.mgrid[: self.side, : self.side].reshape(2, -1) + 0.5) / self.side - 0.5
        return np.array([x * self.span, y * self.span, np.ones_like(x)], np.float32)

    @cached_property
    def face(self) -> Floats:
        """The indices of the samples that fall on the face itself."""
        return np.flatnonzero(abs(self.grid[:2]).max(axis=0) < 0.41)

    def cut(self, picture: Picture, poses: Poses) -> Picture:
        """A row of samples for each pose."""
        if not len(poses):
            return np.zeros((0, self.side**2, *picture.shape[2:]), np.uint8)
        across, down = poses[:, 0] @ self.grid, poses[:, 1] @ self.grid
        return cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


GLANCE = Window(side=18, span=1.5)
WIDE = Window(side=24, span=2.0)
CLOSE = Window(side=24, span=1.45)


def glance(view: View, poses: Poses) -> Floats:
    """Brightness alone, cheap enough to take of every spot."""
    patches = GLANCE.cut(view.soft, poses).astype(np.float32)
    patches -= patches[:, GLANCE.face].mean(axis=1, keepdims=True)
    contrast = _spread(patches[:, GLANCE.face]) + 2
    return np.hstack([_squashed(patches / contrast), np.log(contrast) - 3])


def wide_look(view: View, poses: Poses) -> Floats:
    return _described(WIDE, view, poses)


def close_look(view: View, poses: Poses) -> Floats:
    return _described(CLOSE, view, poses)


def _described(window: Window, view: View, poses: Poses) -> Floats:
    """How much lighter than the die's body each sample is, and how far from it in colour.

    The second looks alike for dice of every colour. The first keeps the shading that tells a top from a side,
    and so does the shape of the pose, which the cutting has taken out of the patch.
    """
    patches = window.cut(view.colour, poses).transpose(2, 0, 1).astype(np.float32, order="C")
    on_face = np.sort(patches[:, :, window.face], axis=2)
    patches -= on_face[:, :, len(window.face) // 2, None]
    lighter = np.tensordot(_GREY, patches, axes=1)
    unlike = np.sqrt(np.einsum("cnp,cnp->np", patches, patches) / 3)
    contrast = _spread(unlike[:, window.face]) + 1.5
    shape = poses[:, :, :2].reshape(-1, 4) / sizes(poses)[:, None]
    slant = (
        10 * (shape[:, :2] ** 2 + shape[:, 2:] ** 2 - 0.9),
        10 * (shape[:, :1] * shape[:, 1:2] + shape[:, 2:3] * shape[:, 3:]),
    )
    maps = _squashed(lighter / contrast), 2 * _squashed(unlike / contrast) - 0.8
    return np.hstack([*maps, *slant, 2 * shape[:, 2:], np.log(contrast) - 3])


def _spread(values: Floats) -> Floats:
    return np.asarray(np.sqrt((values * values).mean(axis=1, keepdims=True)))


def _squashed(values: Floats) -> Floats:
    """Faint edges stay visible, and a glint or a black table cannot drown the pips."""
    return np.asarray(values / (1 + abs(values)))
