"""What the networks look at: small squares cut from the picture, freed of its brightness and colours."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.reader.poses import Floats, Poses, sizes, upright
from companion.vision.reader.reading import Picture

DIE_SIZE = 26  # Pictures are scaled until a die's edge is about this many pixels.
_WEIGHT_OF_HUE = 1.4  # Glare changes brightness, and leaves hue alone.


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
        """Brightness and two of hue. OpenCV samples four channels twice as fast as three."""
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
        across, down = poses[:, 0] @ self.grid, poses[:, 1] @ self.grid
        return cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


QUICK = Window(side=18, span=1.6, bulge=0.2)
WIDE = Window(side=24, span=2.1, bulge=0.2)
NEAR = Window(side=24, span=1.7, bulge=0.1)
CLOSE = Window(side=30, span=1.8, bulge=0.25)
_INKED = np.arange(CLOSE.side**2).reshape(CLOSE.side, -1)[7:-7, 7:-7].ravel()  # Where letters are.


def quick_features(view: View, poses: Poses) -> Floats:
    """Brightness alone, cheap enough to take of every spot."""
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
    return np.hstack([_described(CLOSE, planes, poses), ink_of(planes[:, :, _INKED])])


def unlike_the_body(window: Window, view: View, poses: Poses) -> Floats:
    """For each channel and pose, how far the samples are from the commonest colour of the face."""
    if not len(poses):
        return np.zeros((3, 0, window.side**2), np.float32)
    planes = np.array(cv2.split(window.cut(view.channels, poses))[:3], np.float32)
    planes -= np.sort(planes[:, :, window.face], axis=2)[:, :, len(window.face) // 2, None]
    planes[1:] *= _WEIGHT_OF_HUE
    return planes


def _described(window: Window, planes: Floats, poses: Poses) -> Floats:
    """How much lighter than the die's body each part is, how far from it in colour, and where edges run.

    The first keeps the shading that tells a top from a side. The others look alike for dice of every colour.
    """
    if not len(poses):
        return _described(window, np.ones((3, 1, window.side**2), np.float32), upright(np.ones((1, 2)), 1))[
            :0
        ]
    unlike = np.sqrt(np.einsum("cnp,cnp->np", planes, planes))
    contrast = _spread(unlike[:, window.face]) + 1.5
    lighter = (planes[0] / (abs(planes[0]) + contrast)).reshape(-1, window.side)
    unlike = (2 * unlike / (unlike + contrast)).reshape(-1, window.side)
    maps = [_pooled(lighter, 2), _pooled(unlike, 2), *(_pooled(edge, 3) for edge in _edges(lighter))]
    return np.hstack([*maps, _slant(poses), np.log(contrast) - 3])


def ink_of(planes: Floats) -> Floats:
    """How much of the face's strongest colour each sample has, in full detail. Marbling has another."""
    ink = np.einsum("cnp,np->cn", planes, np.einsum("cnp,cnp->np", planes, planes))
    inked = np.einsum("cnp,cn->np", planes, ink / (np.sqrt((ink * ink).sum(axis=0)) + 1e-3))
    return np.asarray(inked / (abs(inked) / 2 + _spread(inked) + 1.5))


def _edges(column: Floats) -> list[Floats]:
    """In four directions, of patches laid one below another. The root lifts the outline of white on white."""
    across, down = (cv2.Sobel(column, -1, x, 1 - x, ksize=1, scale=4) for x in (1, 0))
    side = column.shape[1]
    down[::side] = down[side - 1 :: side] = 0  # Where one patch meets the next.
    diagonals = (cv2.addWeighted(across, 0.7, down, share, 0) for share in (0.7, -0.7))
    return [np.sqrt(abs(slope)) for slope in (across, down, *diagonals)]


def _pooled(column: Floats, cell: int) -> Floats:
    height, side = column.shape
    pooled = cv2.resize(column, (side // cell, height // cell), interpolation=cv2.INTER_AREA)
    return pooled.reshape(height // side, -1)


def _slant(poses: Poses) -> Floats:
    """What the cutting took out of a patch: how it was foreshortened, and which way is down."""
    shape = poses[:, :, :2] / sizes(poses)[:, None, None]
    squares = (shape.transpose(0, 2, 1) @ shape - np.eye(2, dtype=np.float32)).reshape(-1, 4)
    return np.hstack([4 * squares, shape[:, 1]])


def _spread(values: Floats) -> Floats:
    return np.asarray(np.sqrt((values * values).mean(axis=1, keepdims=True)))


def _squashed(values: Floats) -> Floats:
    """Faint edges stay visible, and a glint or a black table cannot drown the pips."""
    return np.asarray(values / (1 + abs(values)))
