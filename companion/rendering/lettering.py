"""The marks of a letter die. They are drawn with a pen, so that no font is needed and none is learned."""

from dataclasses import dataclass
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rendering.chance import Chance
from companion.vision.reader.reading import Picture

Stroke = NDArray[Any]  # Points x + yi; a letter fills the square from -1 - i to 1 + i.
CANVAS = 128


class Typeface(Protocol):
    def draw(self, letter: str) -> Picture:
        """A square mask of a whole face of a die, with the letter in white."""


@dataclass(frozen=True)
class Pen:
    """Lengths are shares of the die's edge."""

    height: float = 0.55
    width: float = 0.4
    weight: float = 0.1
    thin: float = 1.0  # Level strokes, as a share of upright ones.
    serif: float = 0.0
    slant: float = 0.0
    opening: float = 0.7  # Half the gap of the C, in radians.
    squareness: float = 1.0
    waist: float = 0.05  # Where the bowl of the R ends.
    knee: float = 0.0  # Where its leg begins.
    star: float = 0.33  # From its middle to a point.

    def draw(self, letter: str) -> Picture:
        mask = np.zeros((CANVAS, CANVAS), np.uint8)
        if letter == "*":
            corners = np.exp(2j * np.pi * np.arange(10) / 10) * np.tile([1, 0.3 + self.weight], 5) * -1j
            cv2.fillPoly(mask, [_pixels(corners * self.star)], (255,))
            return mask
        for stroke in self._strokes(letter):
            across = (stroke.real - self.slant * stroke.imag) * self.width / 2
            cv2.polylines(mask, [_pixels(across + 1j * stroke.imag * self.height / 2)], False, (255,))
        nib = max(2, round(self.weight * self.thin * CANVAS)), round(self.weight * CANVAS)
        return cv2.dilate(mask, np.ones(nib, np.uint8))

    def _strokes(self, letter: str) -> list[Stroke]:
        serif = np.array([-self.serif, self.serif])
        stem = [np.array([-1 - 1j, -1 + 1j]), serif - 1 - 1j, serif - 1 + 1j]
        if letter == "L":
            return [*stem, np.array([-1 + 1j, 0.85 + 1j, 0.85 + 1j * (1 - self.serif)])]
        if letter == "C":
            curve = 1.1 * self._arc(self.opening, 2 * np.pi - self.opening)
            return [curve, curve[-1] + 0.6j * serif]
        half = self._arc(-np.pi / 2, np.pi / 2)
        bowl = 0.8 * half.real + 1j * ((half.imag + 1) / 2 * (1 + self.waist) - 1)
        leg = np.array([self.knee + 1j * self.waist, 0.95 + 1j, 0.95 + self.serif + 1j])
        return [*stem, np.array([-1 - 1j, *bowl, -1 + 1j * self.waist]), leg]

    def _arc(self, start: float, end: float) -> Stroke:
        circle = np.exp(1j * np.linspace(start, end, 24))
        power = 2 * self.squareness
        return np.asarray(circle / (abs(circle.real) ** power + abs(circle.imag) ** power) ** (1 / power))


def random_pen(chance: Chance) -> Pen:
    height, has_serifs = chance.uniform(0.36, 0.62), chance.happens(0.4)
    return Pen(
        height=height,
        width=height * chance.uniform(0.5, 0.95),
        weight=height * chance.uniform(0.07, 0.32),
        thin=chance.uniform(0.3, 0.7) if has_serifs else chance.uniform(0.75, 1),
        serif=chance.uniform(0.2, 0.5) * has_serifs,
        slant=chance.uniform(0, 0.35) * chance.happens(0.2),
        opening=chance.uniform(0.45, 1.0),
        squareness=chance.between(0.95, 1.7),
        waist=chance.uniform(-0.05, 0.25),
        knee=chance.uniform(-0.5, 0.5),
        star=chance.uniform(0.17, 0.38),
    )


def _pixels(stroke: Stroke) -> NDArray[np.int32]:
    return np.asarray(np.round((np.column_stack([stroke.real, stroke.imag]) + 0.5) * CANVAS), np.int32)
