"""Draws shapes whose lengths are measured in edges of a die."""

import cmath
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.rendering.rng import Colour
from companion.vision.reader.reading import Picture


@dataclass(frozen=True)
class Brush:
    """Paints around one spot of a picture. Places are x + yi, and lengths are in die edges."""

    picture: Picture
    origin: complex
    unit: complex  # One edge long, and at the angle at which the thing lies.

    def disc(self, centre: complex, radius: float, colour: Colour) -> None:
        radius = int(16 * radius * abs(self.unit))
        cv2.circle(self.picture, self._pixel(centre, 16), radius, colour, cv2.FILLED, cv2.LINE_AA, shift=4)

    def line(self, start: complex, end: complex, width: float, colour: Colour) -> None:
        thickness = max(1, round(width * abs(self.unit)))
        cv2.line(self.picture, self._pixel(start), self._pixel(end), colour, thickness, cv2.LINE_AA)

    def polygon(self, corners: Iterable[complex], colour: Colour) -> None:
        cv2.fillPoly(self.picture, [np.array([self._pixel(at) for at in corners])], colour, cv2.LINE_AA)

    def box(self, centre: complex, half: complex, colour: Colour) -> None:
        self.polygon(
            [centre + corner for corner in (half, -half.conjugate(), -half, half.conjugate())], colour
        )

    def text(self, start: complex, text: str, height: float, colour: Colour) -> None:
        scale = height * abs(self.unit) / 22
        cv2.putText(self.picture, text, self._pixel(start), 0, scale, colour, int(1 + 2 * scale), cv2.LINE_AA)

    def stamp(self, mask: Picture, centre: complex, width: float, colour: Colour) -> None:
        """Paints where a square mask is white."""
        side = max(2, round(width * abs(self.unit)))
        step, middle = self.unit * width / side, self.origin + centre * self.unit
        left, top = (max(0, round(at - 0.71 * side)) for at in (middle.real, middle.imag))
        part = self.picture[top : top + round(1.42 * side), left : left + round(1.42 * side)]
        if not part.size:
            return
        corner = middle - complex(left, top) - step * (side - 1) * (0.5 + 0.5j)
        onto = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
        small = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)
        cover = cv2.warpAffine(small, onto, part.shape[1::-1]).astype(np.float32) / 255
        part[:] = cv2.blendLinear(np.full_like(part, np.minimum(colour, 255)), part, cover, 1 - cover)

    def turned(self, centre: complex, radians: float) -> "Brush":
        """A brush around another spot, at another angle."""
        return Brush(self.picture, self.origin + centre * self.unit, self.unit * cmath.rect(1, radians))

    def _pixel(self, place: complex, scale: int = 1) -> tuple[int, int]:
        pixel = (self.origin + place * self.unit) * scale
        return round(pixel.real), round(pixel.imag)
