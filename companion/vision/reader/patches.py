"""What the networks look at: small squares cut from the picture, freed of its brightness and colours."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from companion.vision.reader.poses import IDENTITY, Floats, Poses, sizes
from companion.vision.reader.reading import Picture

DIE_SIZE = 26  # Pictures are scaled until a die's edge is about this many pixels.
_WEIGHT_OF_HUE = 1.4  # Glare changes brightness, and leaves hue alone.
_BURNT_OUT = np.interp(np.arange(256), (244, 254), (0, 255)).astype(np.uint8)  # For each brightness.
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
        """The picture as YCrCb, and a fourth channel for where it is blind: burnt out, or at its end."""
        luma, red, blue = cv2.split(cv2.cvtColor(self.colour, cv2.COLOR_BGR2YCrCb))
        blind = cv2.LUT(luma, _BURNT_OUT)
        blind[0] = blind[-1] = blind[:, 0] = blind[:, -1] = 255  # Samples beyond the border repeat it.
        return cv2.merge([luma, red, blue, blind])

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


@dataclass(frozen=True)
class Features:
    """The inputs of one network. Training cuts the patches of many views, and describes them all at once."""

    window: Window
    picture_of: Callable[[View], Picture]
    description: Callable[[Window, Picture, Poses], Floats]

    def __call__(self, view: View, poses: Poses) -> Floats:
        return self.described(self.patches(view, poses), poses)

    def patches(self, view: View, poses: Poses) -> Picture:
        return self.window.cut(self.picture_of(view), poses)

    def described(self, patches: Picture, poses: Poses) -> Floats:
        return self.description(self.window, patches, poses)


def _brightness(window: Window, patches: Picture, poses: Poses) -> Floats:
    """Features of brightness alone, which are cheap enough to take of every spot."""
    shades = patches.astype(np.float32)
    shades -= shades[:, window.face].mean(axis=1, keepdims=True)
    contrast = _spread(shades[:, window.face]) + 2
    return np.hstack([shades / (abs(shades) + contrast), np.log(contrast) - 3])  # Or a glint drowns the pips.


def _outlines(window: Window, patches: Picture, poses: Poses) -> Floats:
    return _described(window, unlike_the_body(window, patches), poses)


def _details(window: Window, patches: Picture, poses: Poses) -> Floats:
    """The outlines, the ink in the middle, where letters are, and which parts cannot be seen."""
    planes, side = unlike_the_body(window, patches), window.side
    middle = planes.reshape(3, -1, side, side)[..., 7:-7, 7:-7].reshape(3, -1, (side - 14) ** 2)
    (blind,) = _pooled(patches[None, ..., 3] * np.float32(1 / 255), side, cell=5)
    return _described(window, planes, poses, 1.2 * ink_of(middle), 0.6 * blind, surround=0.5)


quick_features = Features(Window(side=18, span=1.6, bulge=0.2), lambda view: view.soft, _brightness)
wide_features = Features(Window(side=24, span=2.1, bulge=0.2), lambda view: view.channels, _outlines)
near_features = Features(Window(side=24, span=1.7, bulge=0.1), lambda view: view.channels, _outlines)
close_features = Features(Window(side=30, span=1.8, bulge=0.25), lambda view: view.channels, _details)


def unlike_the_body(window: Window, patches: Picture) -> Floats:
    """For each colour channel and patch, how far the samples are from the commonest colour of the face."""
    if not len(patches):
        return np.zeros((3, 0, window.side**2), np.float32)
    planes = np.array(cv2.split(patches)[:3], np.float32)
    planes -= np.sort(planes.take(window.face, axis=2), axis=2)[:, :, len(window.face) // 2, None]
    planes[1:] *= _WEIGHT_OF_HUE
    return planes


def _described(window: Window, planes: Floats, poses: Poses, *more: Floats, surround: float = 1) -> Floats:
    """Features of each patch: lightness and colour distance from the die's body, and edge directions.

    Lightness keeps the shading that tells a top from a side. The others look alike for dice of every colour.
    `surround` is the weight of what lies outside the face.
    """
    unlike = np.sqrt(np.einsum("cnp,cnp->np", planes, planes))
    contrast = _spread(unlike.take(window.face, axis=1)) + 1.5
    lighter, unlike = planes[0] / (abs(planes[0]) + contrast), 2 * unlike / (unlike + contrast)
    shades = _pooled(np.array([lighter, unlike]), window.side, cell=2, surround=surround)
    edges = _pooled(_edges(lighter, window.side), window.side, cell=3, surround=surround)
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
    edges: Floats = _DIRECTIONS @ slopes.reshape(2, -1)
    np.sqrt(np.abs(edges, out=edges), out=edges)
    return edges.reshape(len(_DIRECTIONS), *patches.shape)


def _pooled(maps: Floats, side: int, cell: int, surround: float = 1) -> Floats:
    """The mean of each cell, for each map and patch. The outer cells are weighted by `surround`."""
    column, cells = maps.reshape(-1, side), side // cell
    if len(column):
        column = cv2.resize(column, (cells, len(column) // cell), interpolation=cv2.INTER_AREA)
    means = column.reshape(*maps.shape[:2], cells**2)
    return means if surround == 1 else means * _weights(cells, surround)


@cache
def _weights(cells: int, surround: float) -> Floats:
    is_outer = abs(Window(cells, span=2).grid[:2]).max(axis=0) > 0.62
    return np.where(is_outer, surround, 1).astype(np.float32)


def _slant(poses: Poses) -> tuple[Floats, Floats]:
    """Features of each pose that its patch has lost: how it was foreshortened, and which way is down."""
    shape = poses[:, :, :2] / sizes(poses)[:, None, None]
    return 4 * (shape.transpose(0, 2, 1) @ shape - IDENTITY).reshape(-1, 4), shape[:, 1]


def _spread(values: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("np,np->n", values, values) / values.shape[1])[:, None])
