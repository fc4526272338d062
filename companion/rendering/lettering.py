"""Letters and numerals. Most are drawn with a pen, so that no font is needed and none is learned."""

from dataclasses import dataclass
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rendering.rng import Rng
from companion.vision.reader.marks import NUMERALS, PIPS
from companion.vision.reader.reading import Picture

Stroke = NDArray[Any]  # Points x + yi; a letter fills the square from -1 - i to 1 + i.
CANVAS = 128


class Typeface(Protocol):
    def draw(self, letter: str) -> Picture:
        """A square mask of a whole face of a die, with the letter in white."""


@dataclass(frozen=True)
class Pen:
    """A typeface that is drawn in strokes. Lengths are shares of the die's edge."""

    height: float = 0.55
    width: float = 0.4
    weight: float = 0.1
    thin: float = 1.0  # Level strokes, as a share of upright ones.
    is_round: bool = False  # Whether the nib is.
    serif: float = 0.0
    slant: float = 0.0
    shift: complex = 0  # From the middle of the face.
    opening: float = 0.7  # Half the gap of the C, in radians. Numerals curl less as it widens.
    squareness: float = 1.0
    waist: float = 0.05  # Where the bowl of the R ends, and the bowls of numerals meet.
    knee: float = 0.0  # Where the leg of the R begins.
    flag: float = 0.7  # The length of the 1's flag.
    is_angular: bool = False  # A flat-topped 3, an open 4 and a straight-backed 6.
    six_mark: float = 0.0  # Half the length of the line or dot that tells a 6 from a 9.
    star: float = 0.33  # From its middle to a point.

    def draw(self, letter: str) -> Picture:
        mask = np.zeros((CANVAS, CANVAS), np.uint8)
        if letter == "*":
            corners = np.exp(2j * np.pi * np.arange(10) / 10) * np.tile([1, 0.3 + self.weight], 5) * -1j
            cv2.fillPoly(mask, [pixels(corners * self.star + self.shift)], (255,))
            return mask
        for stroke in self._numeral(letter) if letter in NUMERALS else self._letter(letter):
            across = (stroke.real - self.slant * stroke.imag) * self.width / 2
            points = across + 1j * stroke.imag * self.height / 2 + self.shift
            cv2.polylines(mask, [pixels(points)], False, (255,))
        nib = max(3, round(self.weight * CANVAS)), max(3, round(self.weight * self.thin * CANVAS))
        shape = cv2.MORPH_ELLIPSE if self.is_round else cv2.MORPH_RECT
        return cv2.dilate(mask, cv2.getStructuringElement(shape, nib))

    def _letter(self, letter: str) -> list[Stroke]:
        serif = np.array([-self.serif, self.serif])
        stem = [np.array([-1 - 1j, -1 + 1j]), serif - 1 - 1j, serif - 1 + 1j]
        if letter == "L":
            return [*stem, np.array([-1 + 1j, 0.85 + 1j, 0.85 + 1j * (1 - self.serif)])]
        if letter == "C":
            curve = 1.1 * self._arc(self.opening, 2 * np.pi - self.opening)
            return [curve, curve[-1] + 0.6j * serif]
        if letter == "W":
            peak = 1j * (self.knee - 0.55)
            tips = [serif - 1.35 - 1j, serif + 1.35 - 1j]
            return [np.array([-1.35 - 1j, -0.68 + 1j, peak, 0.68 + 1j, 1.35 - 1j]), *tips]
        if letter == "I":
            return stem
        if letter == "D":
            return [*stem, np.array([-1 - 1j, *self._bowl(-1, 1, -np.pi / 2, np.pi / 2), -1 + 1j])]
        bowl = self._bowl(-1, self.waist, -np.pi / 2, np.pi / 2, width=0.8)
        leg = np.array([self.knee + 1j * self.waist, 0.95 + 1j, 0.95 + self.serif + 1j])
        return [*stem, np.array([-1 - 1j, *bowl, -1 + 1j * self.waist]), leg]

    def _numeral(self, numeral: str) -> list[Stroke]:
        waist, top, left = self.waist - 0.15, -np.pi / 2, np.pi - self.opening * 0.7
        match NUMERALS.index(numeral) + 1:
            case 1:
                x, foot = self.flag / 3, np.array([-1.8, 1.8]) * self.serif
                return [np.array([x - self.flag * (1 - 0.45j) - 1j, x - 1j, x + 1j]), x + foot + 1j]
            case 2:
                head = self._bowl(-1, waist + 0.15, -left, 0.6, width=0.92)
                return [np.array([*head, -1 + 0.95j, -1 + 1j, 1 + 1j, 1 + 1j * (1 - self.serif)])]
            case 3:
                curved = self._bowl(-1, waist, -left, -top, width=0.88)
                head = np.array([-0.9 - 1j, 0.85 - 1j]) if self.is_angular else curved
                return [np.array([*head, -0.25 + 1j * waist, *self._bowl(waist, 1, top, left)])]
            case 4:
                bar, foot = 1j * (0.5 + waist / 2), np.array([-self.serif, self.serif])
                tip, peak = (self.knee / 2 - 0.2 - 1j, 0.5 - 0.3j) if self.is_angular else (0.5 - 1j,) * 2
                return [np.array([tip, -1.1 + bar, 1.1 + bar]), np.array([peak, 0.5 + 1j]), foot + 0.5 + 1j]
            case 5:
                return [np.array([0.85 - 1j, -0.7 - 1j, *self._bowl(waist - 0.15, 1, -2.5, left)])]
        loop = self._bowl(waist - 0.12, 1, np.pi, 3 * np.pi)
        curved = self._bowl(-1, 0.9, -0.5 - self.opening, -np.pi)
        back = np.array([0.35 - 1j, loop[2]]) if self.is_angular else curved
        mark = [np.array([-self.six_mark, self.six_mark]) + 1j * (1.15 + 2.2 * self.weight / self.height)]
        return [np.array([*back, *loop]), *(mark if self.six_mark else [])]

    def _bowl(self, top: float, bottom: float, start: float, end: float, width: float = 1) -> Stroke:
        arc = self._arc(start, end)
        return np.asarray(width * arc.real + 1j * (top + (arc.imag + 1) / 2 * (bottom - top)))

    def _arc(self, start: float, end: float) -> Stroke:
        circle = np.exp(1j * np.linspace(start, end, 24))
        power = 2 * self.squareness
        return np.asarray(circle / (abs(circle.real) ** power + abs(circle.imag) ** power) ** (1 / power))


@dataclass(frozen=True)
class Print:
    """The lettering that comes with OpenCV, stretched to a height."""

    height: float = 0.55
    stretch: float = 1.0
    bold: int = 1  # Pixels of ink that are added all round.
    font: int = cv2.FONT_HERSHEY_SIMPLEX

    def draw(self, letter: str) -> Picture:
        if letter == "*":
            return Pen(star=self.height / 2).draw(letter)
        page: Picture = np.zeros((CANVAS, CANVAS * (1 + len(letter))), np.uint8)
        text = letter.translate(str.maketrans(NUMERALS, PIPS))
        cv2.putText(page, text, (20, 96), self.font, 3, (255,), 3)
        page = cv2.dilate(page, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self.bold, self.bold)))
        height, width = (ink := _trimmed(page)).shape
        return _on_a_face(ink, min(0.8, self.height * self.stretch * width / height), self.height)


def word_in(typeface: Typeface, word: str, rng: Rng) -> Picture:
    """A square mask of a whole face of a die, with the word across it in white."""
    gap = (0, 0), (0, rng.count(2, 12))
    letters = [_trimmed(typeface.draw(letter)) for letter in word]
    line = cv2.hconcat([np.pad(cv2.resize(each, (each.shape[1], CANVAS // 2)), gap) for each in letters])
    return _on_a_face(_trimmed(line), rng.uniform(0.62, 0.86), rng.uniform(0.19, 0.36))


def _trimmed(mask: Picture) -> Picture:
    left, top, width, height = cv2.boundingRect(mask)
    return mask[top : top + height, left : left + width]


def _on_a_face(ink: Picture, width: float, height: float) -> Picture:
    ink = cv2.resize(ink, (round(CANVAS * width), round(CANVAS * height)), interpolation=cv2.INTER_AREA)
    return np.pad(ink, [((CANVAS - side) // 2, (CANVAS - side + 1) // 2) for side in ink.shape])


def random_typeface(rng: Rng) -> Typeface:
    return random_print(rng, rng.uniform(0.4, 0.72)) if rng.happens(0.12) else _random_pen(rng)


def random_print(rng: Rng, height: float) -> Print:
    return Print(height, rng.between(0.8, 1.25), rng.count(1, 10), rng.count(2, 4))


def _random_pen(rng: Rng) -> Pen:
    height, has_serifs = rng.uniform(0.34, 0.64), rng.happens(0.4)
    return Pen(
        height=height,
        width=height * rng.uniform(0.45, 0.92),
        weight=height * rng.uniform(0.06, 0.3),
        thin=rng.uniform(0.3, 0.7) if has_serifs else rng.uniform(0.75, 1),
        is_round=rng.happens(0.5),
        serif=rng.uniform(0.2, 0.5) * has_serifs,
        slant=rng.uniform(0, 0.4) * rng.happens(0.25),
        shift=complex(*rng.normal(0, 0.02, 2)),
        opening=rng.uniform(0.45, 1.0),
        squareness=rng.between(0.95, 1.6),
        waist=rng.uniform(-0.05, 0.25),
        knee=rng.uniform(-0.5, 0.5),
        flag=rng.uniform(0.4, 1.2) * rng.happens(0.9),
        is_angular=rng.happens(0.25),
        six_mark=rng.pick({0: 6, 0.05: 1, 0.9: 2}),
        star=rng.uniform(0.17, 0.38),
    )


def pixels(stroke: Stroke) -> NDArray[np.int32]:
    """The canvas pixels of points on a face whose edge is 1 and whose middle is 0."""
    return np.asarray(np.round((np.column_stack([stroke.real, stroke.imag]) + 0.5) * CANVAS), np.int32)
