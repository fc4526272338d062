"""Random logos, crests and symbols, from which the reader learns to call a face unknown."""

import string

import cv2
import numpy as np

from companion.rendering.lettering import CANVAS, pixels, random_print
from companion.rendering.rng import Rng
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture

_OTHER_CHARACTERS = "ABDEFHKNQTXY08#&%+$@"  # None is a known mark, whichever way up.
_LEAST_INK, _LEAST_WIDTH = 0.05, 0.45  # Less would be a pip.
_AXIS = (np.arange(CANVAS, dtype=np.float32) + 0.5) / CANVAS - 0.5
_FACE = _AXIS + 1j * _AXIS[:, None]


def random_emblem(rng: Rng) -> Picture:
    """A square mask of a whole face of a die, with the emblem in white."""
    while True:
        draw = rng.pick({_silhouette: 8, _figure: 7, _character: 2, _words: 2})
        radius = rng.uniform(0.27, 0.44)
        mask = _framed(draw(rng, 0.72 * radius), rng, radius) if rng.happens(0.25) else draw(rng, radius)
        if mask.mean() > 255 * _LEAST_INK and max(cv2.boundingRect(mask)[2:]) > CANVAS * _LEAST_WIDTH:
            return mask


def _silhouette(rng: Rng, radius: float) -> Picture:
    """A mask of a blot with holes or veins in it, like an animal, a skull or a shield."""
    outline, detail = (rng.smooth_noise(CANVAS, CANVAS, rng.between(low, 2.5 * low)) for low in (14, 7))
    is_inside = abs(_FACE) < radius * np.minimum(1.1, 0.85 + rng.uniform(0.12, 0.5) * outline)
    cuts = abs(detail) < rng.uniform(0, 0.4) if rng.happens(0.4) else detail > rng.uniform(0, 1.5)
    return _symmetric((is_inside & ~cuts).astype(np.uint8) * 255, rng)


def _figure(rng: Rng, radius: float) -> Picture:
    """A mask of lines, polygons and rings, like an arrow, a rune, a paw or a sun."""
    mask = np.zeros((CANVAS, CANVAS), np.uint8)
    for number in range(rng.count(3, 8)):
        ink, width = (255 * (number < 3 or rng.happens(0.7)),), rng.count(3, 11)
        points = pixels(radius * np.sqrt(rng.random(4)) * np.exp(2j * np.pi * rng.random(4)))
        match rng.pick({"corners": 4, "lines": 4, "ring": 1, "disc": 2 * (number > 1)}):
            case "corners":
                cv2.fillPoly(mask, [points], ink)
            case "lines":
                cv2.polylines(mask, [points[: rng.count(2, 4)]], False, ink, width)
            case "ring":
                cv2.circle(mask, (CANVAS // 2,) * 2, int(CANVAS * radius * rng.uniform(0.5, 1)), ink, width)
            case "disc":
                cv2.circle(mask, points[0].tolist(), rng.count(6, 16), ink, cv2.FILLED)
    return _symmetric(mask, rng)


def _character(rng: Rng, radius: float) -> Picture:
    return random_print(rng, 1.6 * radius).draw(rng.choice(list(_OTHER_CHARACTERS)))


def _words(rng: Rng, radius: float) -> Picture:
    rows = rng.count(1, 3)
    height, mask = radius * rng.uniform(0.8, 1.4) / rows, np.zeros((CANVAS, CANVAS), np.uint8)
    for row in np.arange(rows) - (rows - 1) / 2:
        word = "".join(rng.choice(list(string.ascii_uppercase), rng.count(1 + rows, 4 + rows)))
        mask |= np.roll(random_print(rng, height).draw(word), round(1.3 * row * height * CANVAS), axis=0)
    return mask


def _framed(mask: Picture, rng: Rng, radius: float) -> Picture:
    """The mask with a ring or a square around it, or cut out of a filled one."""
    power = rng.pick({2: 4, 1.2: 1, 6: 2})
    distance = (abs(_FACE.real) ** power + abs(_FACE.imag) ** power) ** (1 / power) / radius
    is_frame = (distance < 1) & (distance >= rng.pick({0.0: 1, rng.uniform(0.78, 0.92): 2}))
    return np.where(is_frame, 255 - mask, mask).astype(np.uint8)


def _symmetric(mask: Picture, rng: Rng) -> Picture:
    """One wedge of the mask, mirrored and repeated. Never five times, which makes a letter die's star."""
    if not (wedges := rng.pick({0: 5, 1: 8, 2: 1, 3: 2, 4: 1, 6: 1, 8: 0.5})):
        return mask
    angles = abs(np.angle((1j * _FACE) ** wedges)) / wedges
    source: Floats = (-1j * abs(_FACE) * np.exp(1j * angles) + 0.5 + 0.5j) * CANVAS - (0.5 + 0.5j)
    return cv2.remap(mask, source.real.astype(np.float32), source.imag.astype(np.float32), cv2.INTER_LINEAR)
