"""What the networks look at: small squares cut from the picture, freed of its brightness and colours."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.reader.poses import IDENTITY, Floats, Poses, sizes
from companion.vision.reader.reading import Picture

DIE_SIZE = 26  # Pictures are scaled until a die's edge is about this many pixels.
_WEIGHT_OF_HUE = 1.4  # Glare changes brightness, and leaves hue alone.
_DIRECTIONS = 4 * np.array([[1, 0], [0, 1], [0.7, 0.7], [0.7, -0.7]], np.float32)


def rescaled(picture: Picture, scale: float) -> Picture:
    height, width = picture.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Exact halving is the only fast way that OpenCV has to average pixels.
    while picture.shape[1] > 1.6 * size[0] and picture.shape[0] > 1:
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR)


@dataclass(frozen=True)
class View:
    """A picture at the scale at which the networks work."""

    colour: Picture

    @cached_property
    def channels(self) -> Picture:
        """The picture as YCrCb, with a spare fourth channel: OpenCV samples four twice as fast as three."""
        return cv2.cvtColor(cv2.cvtColor(self.colour, cv2.COLOR_BGR2YCrCb), cv2.COLOR_BGR2BGRA)

    @cached_property
    def soft(self) -> Picture:
        return cv2.GaussianBlur(cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY), (5, 5), 0.8)


@dataclass(frozen=True)
class Window:
    """A grid of `side` × `side` samples that is `span` edges wide. A `bulge` gathers them in the middle."""

    side: int
    span: float
    bulge: float = 0

    @cached_property
    def grid(self) -> Floats:
        even = (np.mgrid[: self.side, : self.side].reshape(2, -1) + 0.5) / self.side * 2 - 1
        y, x = even * (1 - self.bulge + self.bulge * even**2) * self.span / 2
        return np.array([x, y, np.ones_like(x)], np.float32)

    @cached_property
    def face(self) -> Floats:
        """The indices of some samples that fall on the face itself."""
        return np.flatnonzero(abs(self.grid[:2]).max(axis=0) < 0.41)[::3]

    def cut(self, picture: Picture, poses: Poses) -> Picture:
        """A row of samples for each pose."""
        if not len(poses):
            return np.zeros((0, self.side**2, *picture.shape[2:]), np.uint8)
        across, down = poses.transpose(1, 0, 2) @ self.grid
        return cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


QUICK = Window(side=18, span=1.6, bulge=0.2)
WIDE = Window(side=24, span=2.1, bulge=0.2)
NEAR = Window(side=24, span=1.7, bulge=0.1)
CLOSE = Window(side=30, span=1.8, bulge=0.25)
_INKED = np.arange(CLOSE.side**2).reshape(CLOSE.side, -1)[7:-7, 7:-7].ravel()  # Where letters are.


def quick_features(view: View, poses: Poses) -> Floats:
    """The finder's inputs: brightness alone, which is cheap enough to take of every spot."""
    patches = QUICK.cut(view.soft, poses).astype(np.float32)
    patches -= patches[:, QUICK.face].mean(axis=1, keepdims=True)
    contrast = _spread(patches[:, QUICK.face]) + 2
    return np.hstack([_squashed(patches / contrast), np.log(contrast) - 3])


def wide_features(view: View, poses: Poses) -> Floats:
    return _described(WIDE, unlike_the_body(WIDE, view, poses), poses)


def near_features(view: View, poses: Poses) -> Floats:
    return _described(NEAR, unlike_the_body(NEAR, view, poses), poses)


def close_features(view: View, poses: Poses) -> Floats:
    planes = unlike_the_body(CLOSE, view, poses)
    return _described(CLOSE, planes, poses, ink_of(planes[:, :, _INKED]))


def unlike_the_body(window: Window, view: View, poses: Poses) -> Floats:
    """For each channel and pose, how far the samples are from the commonest colour of the face."""
    if not len(poses):
        return np.zeros((3, 0, window.side**2), np.float32)
    planes = np.array(cv2.split(window.cut(view.channels, poses))[:3], np.float32)
    planes -= np.sort(planes[:, :, window.face], axis=2)[:, :, len(window.face) // 2, None]
    planes[1:] *= _WEIGHT_OF_HUE
    return planes


def _described(window: Window, planes: Floats, poses: Poses, *more: Floats) -> Floats:
    """Features of each patch: lightness and colour distance from the die's body, and edge directions.

    Lightness keeps the shading that tells a top from a side. The others look alike for dice of every colour.
    """
    unlike = np.sqrt(np.einsum("cnp,cnp->np", planes, planes))
    contrast = _spread(unlike[:, window.face]) + 1.5
    lighter, unlike = planes[0] / (abs(planes[0]) + contrast), 2 * unlike / (unlike + contrast)
    shades = _pooled(np.array([lighter, unlike]), window.side, cell=2)
    edges = _pooled(_edges(lighter, window.side), window.side, cell=3)
    return np.concatenate([*shades, *edges, *_slant(poses), np.log(contrast) - 3, *more], axis=1)


def ink_of(planes: Floats) -> Floats:
    """How much of the face's strongest colour, its ink, each sample has. Marbling has another colour."""
    ink = np.einsum("cnp,np->cn", planes, np.einsum("cnp,cnp->np", planes, planes))
    inked = np.einsum("cnp,cn->np", planes, ink / (np.sqrt((ink * ink).sum(axis=0)) + 1e-3))
    return np.asarray(inked / (abs(inked) / 2 + _spread(inked) + 1.5))


def _edges(patches: Floats, side: int) -> Floats:
    """Edge strengths in four directions. Their square root brings out the outline of white on white."""
    samples = patches.ravel()
    slopes = np.zeros((2, len(patches), side, side), np.float32)
    across, down = slopes.reshape(2, -1)
    np.subtract(samples[2:], samples[:-2], out=across[1:-1])
    np.subtract(samples[2 * side :], samples[: -2 * side], out=down[side:-side])
    slopes[0, :, :, :: side - 1] = slopes[1, :, :: side - 1] = 0  # Where a row or a patch meets the next.
    edges: Floats = np.sqrt(abs(_DIRECTIONS @ slopes.reshape(2, -1)))
    return edges.reshape(len(_DIRECTIONS), *patches.shape)


def _pooled(maps: Floats, side: int, cell: int) -> Floats:
    """The mean of each cell, for each map and patch."""
    column, shape = maps.reshape(-1, side), (*maps.shape[:2], (side // cell) ** 2)
    if not len(column):
        return np.zeros(shape, np.float32)
    return cv2.resize(column, (side // cell, len(column) // cell), interpolation=cv2.INTER_AREA).reshape(
        shape
    )


def _slant(poses: Poses) -> tuple[Floats, Floats]:
    """Features of each pose that its patch has lost: how it was foreshortened, and which way is down."""
    shape = poses[:, :, :2] / sizes(poses)[:, None, None]
    return 4 * (shape.transpose(0, 2, 1) @ shape - IDENTITY).reshape(-1, 4), shape[:, 1]


def _spread(values: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("np,np->n", values, values) / values.shape[1])[:, None])


def _squashed(values: Floats) -> Floats:
    """The values compressed to between -1 and 1, so that a glint or a black table cannot drown the pips."""
    return np.asarray(values / (1 + abs(values)))
