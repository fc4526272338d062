"""A random throw on a random table, photographed, with the truth about every die."""

import cmath
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.rendering.clutter import scatter_clutter, scatter_dust
from companion.rendering.cube import UP, Cube, Light, draw_dice, resting, rotation
from companion.rendering.optics import photograph
from companion.rendering.rng import Rng
from companion.rendering.styles import Style, random_style
from companion.rendering.surfaces import matching_surface, random_surface
from companion.vision.reader.poses import Floats, Poses, centres, scaled
from companion.vision.reader.reading import Picture

DIE_SIZE = 40  # Pixels, as drawn. The photograph is then scaled down.
SIDE = 7 * DIE_SIZE
# Dice lean only under a camera that is this near the vertical. Under another, a side might face it squarely.
_OVERHEAD, _SHARE_OVERHEAD = np.cos(np.radians(14)), 0.36

Footprint = tuple[tuple[float, float], tuple[float, float], float]  # OpenCV's rotated rectangle.


@dataclass(frozen=True)
class LabelledPicture:
    picture: Picture
    die_size: float
    marks: list[str]
    tops: Poses


def random_scene(
    rng: Rng,
    dice: int,
    any_style: Callable[[Rng], Style] = random_style,
    blending: float = 0.3,
    mishaps: float = 0,
) -> LabelledPicture:
    """A random picture of up to `dice` dice.

    `blending` is how often the table has their colour, and `mishaps` how often a die leans, or is in glare.
    """
    marks, cubes = _throw(rng, dice, any_style, mishaps)
    if cubes and rng.happens(blending):
        picture = matching_surface(rng, SIDE, DIE_SIZE, cubes[len(cubes) // 2].style.body)
    else:
        picture = random_surface(rng, SIDE, DIE_SIZE)
    if rng.happens(0.25):
        scatter_dust(picture, rng, DIE_SIZE)
    scatter_clutter(picture, rng, DIE_SIZE, rng.count(0, 3) if dice else rng.count(0, 10))
    draw_dice(picture, cubes, _random_light(rng))
    tops = np.array([_top_of(cube) for cube in cubes], np.float32).reshape(-1, 2, 3)
    if cubes and rng.happens(0.3):
        picture, tops = _squared(picture, tops)
    scale = rng.between(0.31, 0.7) if rng.happens(0.24) else rng.uniform(0.7, 1)
    scale = round(scale * SIDE) / SIDE
    photo = photograph(picture, rng, scale, DIE_SIZE, _glares(rng, tops, mishaps))
    photo = photo if photo.ndim == 3 else cv2.merge([photo] * 3)
    return LabelledPicture(photo, DIE_SIZE * scale, marks, scaled(tops, scale))


def cropped(scene: LabelledPicture, rng: Rng) -> LabelledPicture:
    """A smaller square of the picture, whose edge cuts more of the dice."""
    margin = round(rng.uniform(0, 1.4) * scene.die_size)
    (left, top), side = rng.integers(margin + 1, size=2), len(scene.picture) - margin
    tops = scene.tops.copy()
    tops[:, :, 2] -= (left, top)
    return replace(scene, picture=scene.picture[top : top + side, left : left + side], tops=tops)


def _squared(picture: Picture, tops: Poses) -> tuple[Picture, Poses]:
    """Stretches a scene until tops are square although sides show, as a wide lens or tilt correction does."""
    axes, lengths, _ = np.linalg.svd(tops[0, :, :2])
    stretch = axes @ np.diag(np.minimum(lengths[0] / lengths, 1.3)) @ axes.T
    shift = (np.eye(2) - stretch).sum(axis=1) * SIDE / 2
    tops = stretch @ tops
    tops[:, :, 2] += shift
    return cv2.warpAffine(picture, np.column_stack([stretch, shift]), (SIDE, SIDE)), tops


def _glares(rng: Rng, tops: Poses, share: float) -> list[complex]:
    """Places on this share of the dice, and now and then on the bare table."""
    places = [*centres(tops), *rng.uniform(0, SIDE, (3, 2))] if share else []
    return [complex(*at + rng.normal(0, DIE_SIZE / 4, 2)) for at in places if rng.happens(share)]


def _random_light(rng: Rng) -> Light:
    lamp = cmath.rect(rng.between(0.1, 2.5), rng.angle())
    return Light(
        towards=(lamp.real, lamp.imag),
        ambient=rng.uniform(0.2, 0.95),
        softness=rng.between(0.02, 0.35),
        sharpness=rng.between(12, 120),
        bounce=rng.uniform(0.1, 0.9),
    )


def _random_view(rng: Rng) -> Floats:
    """A random camera rotation. One that looks from well to one side is nearly always held upright."""
    if rng.happens(0.7):
        lean = cmath.rect(rng.uniform(0, 0.48), rng.angle())
    else:
        lean = cmath.rect(rng.uniform(0.4, 1.02), np.pi + rng.normal(0, 0.2))
    return rotation(lean.real, lean.imag)


def _throw(
    rng: Rng, dice: int, any_style: Callable[[Rng], Style], leaning: float
) -> tuple[list[str], list[Cube]]:
    view, closeness, style = _random_view(rng), rng.uniform(0, 0.06), any_style(rng)
    footprints, mixing = _footprints(rng, dice), rng.uniform(0.3, 0.9)
    footprints.sort(key=lambda footprint: -float(view[2, :2] @ footprint[0]))  # The farthest first.
    marks, cubes = [], []
    for (x, y), (edge, _), degrees in footprints:
        style = any_style(rng) if rng.happens(mixing) else style
        marks.append(str(rng.choice(sorted(set(style.marks)))))
        across, down, _ = view @ (x, y, -edge / 2) * DIE_SIZE + (SIDE / 2)
        orientation = resting(style, marks[-1], np.radians(degrees))
        if leaning and view[2, 2] > _OVERHEAD and rng.happens(leaning / _SHARE_OVERHEAD):
            lean = cmath.rect(np.radians(rng.uniform(18, 38)), rng.angle())
            orientation = rotation(lean.real, lean.imag) @ orientation
        perspective = rotation(closeness * y, -closeness * x)
        cubes.append(
            Cube(style, float(across), float(down), edge * DIE_SIZE, orientation, 0, perspective @ view)
        )
    return marks, cubes


def _footprints(rng: Rng, dice: int) -> list[Footprint]:
    """Where the dice lie, in edges from the middle of the table. Many touch, and some lie in rows."""
    room, huddling, variety = SIDE / DIE_SIZE / 2 - 0.6, rng.uniform(0, 0.9), rng.pick({0.03: 2, 0.15: 1})
    placed: list[Footprint] = []
    for _ in range(12 * dice):
        centre, degrees = complex(*rng.uniform(-room, room, 2)), rng.uniform(0, 360)
        edge = float(np.exp(rng.normal(0, variety)))
        if placed and rng.happens(huddling):
            (x, y), (other_edge, _), other_degrees = placed[rng.count(0, len(placed) - 1)]
            side = np.radians(other_degrees + 90 * rng.count(0, 3))
            gap = complex((edge + other_edge) / 2 + rng.between(0.01, 0.3), rng.normal(0, 0.3))
            centre = complex(x, y) + gap * cmath.rect(1, side)
            degrees = other_degrees + 90 * rng.count(0, 3) + rng.normal(0, 12)
        footprint = (centre.real, centre.imag), (edge, edge), degrees
        is_free = not any(cv2.rotatedRectangleIntersection(footprint, other)[0] for other in placed)
        if is_free and max(abs(centre.real), abs(centre.imag)) <= room:
            placed.append(footprint)
        if len(placed) == dice:
            break
    return placed


def _top_of(cube: Cube) -> Floats:
    """The pose of the face that is up."""
    heights = UP @ cube.orientation
    upmost = np.argmax(abs(heights))
    normal, edge = cube.orientation[:, upmost] * np.sign(heights[upmost]), cube.orientation[:, upmost - 1]
    axes = np.column_stack([edge, np.cross(edge, normal), normal / 2])
    pose = (cube.view @ axes)[:2] * cube.size
    pose[:, 2] += (cube.x, cube.y)
    return np.asarray(pose)
