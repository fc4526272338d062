"""Draws dice: true rounded cubes at any angle, lit by one lamp, with their shadows.

x runs right, y down and z away from an overhead camera, so "up" from the table is -z.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

import cv2
import numpy as np

from companion.rendering.skins import SIDE, skin_of
from companion.rendering.styles import Style
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture

Box = tuple[slice, slice]
UP = np.array([0, 0, -1], np.float32)


def rotation(x: float = 0, y: float = 0, z: float = 0) -> Floats:
    """The matrix of a turn about the axis (x, y, z), by as many radians as that axis is long."""
    return np.asarray(cv2.Rodrigues(np.array([x, y, z], np.float64))[0], np.float32)


def resting(style: Style, mark: int | str, angle: float = 0) -> Floats:
    """The orientation of a die that lies flat with this mark on top."""
    quarter = np.pi / 2
    tips = [(0, -quarter), (0, quarter), (quarter, 0), (-quarter, 0), (0, 0), (np.pi, 0)]
    return rotation(z=angle) @ rotation(*tips[style.marks.index(str(mark))])


@dataclass(frozen=True)
class Cube:
    """A die in a picture. Its middle and its edge are in pixels."""

    style: Style
    x: float
    y: float
    size: float
    orientation: Floats  # From the die's axes to the table's.
    lift: float = 0  # The gap beneath it, in edges.
    view: Floats = field(default_factory=rotation)  # From the table's axes to the camera's.


@dataclass(frozen=True)
class Light:
    towards: tuple[float, float] = (-0.4, -0.5)  # Where the lamp is, as run over rise.
    ambient: float = 0.5  # The share of the light that comes from all round.
    softness: float = 0.08  # The blur of a shadow, in edges.
    sharpness: float = 40  # Of the highlights.
    bounce: float = 0.3  # How much the table gives back; it lightens the sides and the shadows.

    @property
    def direction(self) -> Floats:
        return _unit(np.array([*self.towards, -1], np.float32))


def draw_dice(picture: Picture, cubes: Sequence[Cube], light: Light) -> None:
    """Draw every shadow and then every die, in place. A later die covers an earlier one."""
    for cube in cubes:
        draw_shadow(picture, cube, light)
    for cube in cubes:
        draw_body(picture, cube, light)


def draw_shadow(picture: Picture, cube: Cube, light: Light) -> None:
    points = cube.orientation @ _surface_points(cube.style)
    floor = points[2].max() + cube.lift
    under_the_sky = (-UP, 0.7 * (1 - light.bounce) * light.ambient / (1 + 3 * cube.lift), 0.12)
    under_the_lamp = (light.direction, (1 - light.bounce / 2) * (1 - light.ambient), light.softness)
    for ray, darkness, blur in (under_the_sky, under_the_lamp):
        fallen = points + np.outer(ray / ray[2], floor - points[2])
        if found := _outline(picture, cube, cube.view @ fallen, blur * cube.size):
            box, cover = found
            picture[box] = cv2.multiply(picture[box], cv2.merge([1 - darkness * cover] * 3), dtype=cv2.CV_8U)


def draw_body(picture: Picture, cube: Cube, light: Light) -> None:
    to_camera = cube.view @ cube.orientation
    if not (found := _outline(picture, cube, to_camera @ _surface_points(cube.style), blur=0)):
        return
    box, cover = found
    y, x = np.mgrid[box].astype(np.float32)
    starts = to_camera[:2].T @ np.stack([x.ravel() - cube.x, y.ravel() - cube.y]) / cube.size
    points = _trace(starts.astype(np.float32), to_camera[2], cube.style)
    colours = _shade(points, cover.shape, cube, light)
    picture[box] = cv2.blendLinear(cv2.convertScaleAbs(colours), picture[box], cover, 1 - cover)


def _surface_points(style: Style) -> Floats:
    """Points on a die, as columns, whose convex hull is its outline from any side."""
    points = _EDGES * (0.5 - style.bevel) + _OUTWARD * style.bevel
    return np.asarray(points * np.minimum(1, style.reach / _length(points)), np.float32)


def _outline(picture: Picture, cube: Cube, points: Floats, blur: float) -> tuple[Box, Floats] | None:
    """Where the hull of these points falls in the picture, and how much of each pixel it covers."""
    pixels = points[:2].T * cube.size + (cube.x, cube.y)
    margin = 2 * blur + 2
    left, top = np.maximum(pixels.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.minimum(pixels.max(axis=0) + margin, picture.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return None
    mask = np.zeros((bottom - top, right - left), np.uint8)
    hull = cv2.convexHull(((pixels - (left, top)) * 16).astype(np.int32))
    cv2.fillConvexPoly(mask, hull, (255,), cv2.LINE_AA, shift=4)
    window = (int(blur) * 2 + 1,) * 2
    cover = cv2.blur(cv2.blur(mask, window), window).astype(np.float32) / 255
    return (slice(top, bottom), slice(left, right)), cover


def _trace(starts: Floats, ray: Floats, style: Style) -> Floats:
    """Where parallel rays hit the die. Each enters its box and its ball, then steps on to the bevel."""
    ray = np.where(abs(ray) < 1e-4, np.float32(1e-4), ray)[:, None]
    into_box = ((-0.5 * np.sign(ray) - starts) / ray).max(axis=0)
    into_ball = -np.sqrt(np.maximum(style.reach**2 - (starts**2).sum(axis=0), 0))
    points = starts + ray * np.clip(np.maximum(into_box, into_ball), -1, 1)
    for _ in range(2):
        points += ray * np.clip(_length(_beyond_core(points, style)) - style.bevel, 0, style.bevel)
    return np.asarray(points, np.float32)


def _beyond_core(points: Floats, style: Style) -> Floats:
    """Each point's offset from the core: the sharp cube that lies `bevel` below the die's surface."""
    return np.asarray(points - np.clip(points, style.bevel - 0.5, 0.5 - style.bevel))


def _shade(points: Floats, shape: tuple[int, ...], cube: Cube, light: Light) -> Floats:
    style, skin = cube.style, skin_of(cube.style)
    axis = abs(points).argmax(axis=0)
    facing, across, down = ((axis + step) % 3 == np.arange(3)[:, None] for step in range(3))
    depth, u, v = ((points * direction).sum(axis=0) for direction in (facing, across, down))
    sign = np.sign(depth)  # Or the letters of three faces would be mirrored.
    column = (2 * axis + (depth > 0) + np.clip(0.5 - u * sign, 0.01, 0.99)).astype(np.float32)
    where = (column * SIDE - 0.5).reshape(shape), ((v + 0.5) * SIDE - 0.5).reshape(shape)
    paint, relief = (cv2.remap(layer, *where, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) for layer in skin)
    tilt_across, tilt_down, hollow = relief.reshape(-1, 3).T

    on_ball = np.clip((_length(points) - style.reach) / 0.03 + 1, 0, 1)
    normals = _unit(_beyond_core(points, style)) * (1 - on_ball) + points * (0.08 + 1.4 * on_ball)
    normals = _unit(normals - across * (tilt_across * sign) + down * tilt_down)

    lamp, up = light.direction @ cube.orientation, UP @ cube.orientation
    eye = UP @ cube.view @ cube.orientation
    sky = (1 - (1 - light.bounce) * (1 - up @ normals) / 2) * (1 - 0.2 * hollow)
    direct = np.maximum(lamp @ normals, 0) / max(0.6, -light.direction[2])
    lit = np.maximum(light.ambient * sky + (1 - light.ambient) * direct, 0) ** 0.6
    glint = np.exp(light.sharpness * (_unit(lamp + eye) @ normals - 1)) * (255 * style.gloss)
    glint = np.where(up @ normals > 0.98, np.minimum(glint * 0.4, 90), glint)  # The skin has any worse glare.
    return np.asarray(paint * lit.reshape(*shape, 1) + glint.reshape(*shape, 1), np.float32)


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (_length(vectors) + np.float32(1e-9)))


def _edge_points() -> tuple[Floats, Floats]:
    """Points along the twelve edges of the cube from -1 to 1, each with a few outward directions."""
    places, outward = [], []
    for axis, a, b, along, turn in product(range(3), (-1, 1), (-1, 1), np.linspace(-1, 1, 9), (0, 0.5, 1)):
        places.append(np.roll([along, a, b], axis))
        outward.append(np.roll([along * (abs(along) == 1) / 2, a * turn, b * (1 - turn)], axis))
    return np.array(places, np.float32).T, _unit(np.array(outward, np.float32).T)


_EDGES, _OUTWARD = _edge_points()
