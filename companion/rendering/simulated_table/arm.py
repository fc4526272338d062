"""A forearm and the back of its hand, from above."""

from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import cv2
import numpy as np

from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture

Colour = tuple[int, int, int]

# The drawing points up, and the middle of the palm is at PALM.
WIDTH, LENGTH = 420, 1100
PALM = 230 + 290j
SHADOW_OFFSET = 26 + 34j

# Knuckle, reach when stretched, and radius.
FINGERS = [
    (-66 - 78j, -26 - 150j, 24),
    (-20 - 90j, -5 - 168j, 25),
    (27 - 84j, 14 - 154j, 24),
    (70 - 64j, 32 - 118j, 21),
]


@dataclass(frozen=True)
class Person:
    skin: Colour
    sleeve: Colour


FAMILY = [
    Person((150, 180, 232), (150, 92, 52)),
    Person((84, 118, 172), (62, 170, 226)),
    Person((122, 160, 214), (70, 62, 178)),
    Person((62, 86, 132), (206, 200, 196)),
]


@dataclass(frozen=True)
class Arm:
    person: Person
    palm: complex
    heading: complex  # Of length 1, from the elbow to the fingers.
    grip: float = 0  # 0 is an open hand and 1 a fist.


def draw_arm(picture: Picture, arm: Arm, zoom: float = 1) -> None:
    sprite = sprite_of(arm.person, round(arm.grip * 2) / 2)
    height, width = picture.shape[:2]
    placed = cv2.warpAffine(sprite, placement(arm, arm.palm) * zoom, (width, height))
    to_shadow = placement(arm, arm.palm + SHADOW_OFFSET) * zoom
    shade = cv2.warpAffine(sprite, to_shadow / 8, (width // 8, height // 8))
    light = cv2.resize(255 - cv2.blur(shade[..., 3], (5, 5)) // 3, (width, height))
    showing = cv2.multiply(light, 255 - cv2.extractChannel(placed, 3), scale=1 / 255)
    table = cv2.multiply(picture, cv2.merge([showing] * 3), scale=1 / 255)
    cv2.add(table, cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR), picture)


def placement(arm: Arm, palm: complex) -> Floats:
    turn = arm.heading * 1j
    corner = palm - turn * PALM
    return np.array([[turn.real, -turn.imag, corner.real], [turn.imag, turn.real, corner.imag]], np.float32)


@lru_cache(maxsize=3 * len(FAMILY))
def sprite_of(person: Person, grip: float) -> Picture:
    """A BGRA picture of the arm, with premultiplied alpha."""
    skin, sleeve = skin_shape(grip), shape((300j, 330j, 80), (370j, 800j, 94))
    sleeve[: int(PALM.imag) + 280] = 0
    colours = rounded(skin, person.skin) * (1 - sleeve[..., None]) + rounded(sleeve, person.sleeve)
    return cast(Picture, cv2.convertScaleAbs(np.dstack([colours, 255 * np.maximum(skin, sleeve)])))


def skin_shape(grip: float) -> Floats:
    fingers = [(knuckle, knuckle + reach * (1 - 0.76 * grip), radius) for knuckle, reach, radius in FINGERS]
    joint = -112 + 8j + 12 * grip
    thumb = [(-42 + 76j, joint, 34), (joint, joint - 36 - 66j + 42 * grip, 25)]
    back = [(-38 - 42j, -24 + 60j, 56), (42 - 32j, 26 + 60j, 54), (-45j, 60j, 56)]
    return shape(*fingers, *thumb, *back, (80j, 200j, 62), (240j, 400j, 66))


def shape(*strokes: tuple[complex, complex, int]) -> Floats:
    """A mask of thick strokes with round ends, whose places are measured from the palm."""
    mask = np.zeros((LENGTH, WIDTH), np.uint8)
    for start, end, radius in strokes:
        a, b = ((round((PALM + point).real), round((PALM + point).imag)) for point in (start, end))
        cv2.line(mask, a, b, (255,), 2 * radius, cv2.LINE_AA)
    return np.asarray(np.clip((cv2.blur(mask, (7, 7)) - 127.0) / 70 + 0.5, 0, 1), np.float32)


def rounded(mask: Floats, colour: Colour) -> Floats:
    """Shade a flat shape as though it swelled toward its middle."""
    depth = cv2.distanceTransform((mask > 0.5).astype(np.uint8), cv2.DIST_L2, 5)
    swell = cv2.blur(1 - np.exp(-depth / 16), (7, 7))
    down, across = np.gradient(swell)
    brightness = mask * (0.66 + 0.34 * swell + 2.2 * (down + across))
    return np.asarray(brightness[..., None] * colour, np.float32)
