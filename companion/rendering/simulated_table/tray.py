"""A wooden tray lined with green felt, from above."""

from functools import cache
from typing import cast

import cv2
import numpy as np

from companion.rendering.cube import Light
from companion.rendering.rng import Rng
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture

WIDTH, HEIGHT = 960, 720
DIE_SIZE = 64.0
LAMP = Light(towards=(-0.35, -0.45), ambient=0.55, softness=0.1)

RIM, CORNER = 44, 46
FELT, WOOD = (74, 118, 34), (52, 88, 138)


@cache
def empty_tray() -> Picture:
    rng = Rng(0)
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
    outside = beyond_the_felt(x, y)
    is_wood = np.clip(outside + 0.5, 0, 1)[..., None]
    surface = is_wood * wood(rng, outside, x, y) + (1 - is_wood) * felt(rng, x, y)
    lamplight = 1.08 - 0.5 * ((x / WIDTH - 0.45) ** 2 + (y / HEIGHT - 0.42) ** 2)
    return cast(Picture, cv2.convertScaleAbs(surface * lamplight[..., None]))


def beyond_the_felt(x: Floats, y: Floats) -> Floats:
    """The distance to the felt's rounded edge, negative on the felt."""
    across = abs(x - WIDTH / 2) - (WIDTH / 2 - RIM - CORNER)
    down = abs(y - HEIGHT / 2) - (HEIGHT / 2 - RIM - CORNER)
    return np.asarray(np.hypot(np.maximum(across, 0), np.maximum(down, 0)) - CORNER, np.float32)


def felt(rng: Rng, x: Floats, y: Floats) -> Floats:
    fibres = 0.03 * rng.smooth_noise(HEIGHT, WIDTH, 1.5) + 0.008 * rng.smooth_noise(HEIGHT, WIDTH, 14)
    rim_shadow = np.clip(1 + beyond_the_felt(x - 9, y - 12) / 34, 0, 1) ** 2
    return dyed(FELT, (1 + fibres) * (1 - 0.55 * rim_shadow))


def wood(rng: Rng, outside: Floats, x: Floats, y: Floats) -> Floats:
    along, upright = rng.smooth_noise(HEIGHT, WIDTH, 2.5, 40), rng.smooth_noise(WIDTH, HEIGHT, 2.5, 40).T
    is_a_side = np.minimum(x, WIDTH - x) < np.minimum(y, HEIGHT - y)
    rise_down, rise_across = np.gradient(np.sqrt(np.clip(outside / 14, 0.02, 1)))
    return dyed(WOOD, 1 + 0.055 * np.where(is_a_side, upright, along) + 2.5 * (rise_down + rise_across))


def dyed(colour: tuple[int, int, int], brightness: Floats) -> Floats:
    return np.asarray(brightness[..., None] * colour, np.float32)
