"""The random draws that every part of the renderer shares."""

import colorsys
import math
from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate
from typing import TypeVar

import cv2
import numpy as np

from companion.vision.reader.poses import Floats

Colour = tuple[float, float, float]  # Blue, green and red, from 0 to 255.
Choice = TypeVar("Choice")


class Rng(np.random.Generator):
    """A seeded generator that can also draw colours and textures."""

    def __init__(self, *seed: int) -> None:
        super().__init__(np.random.PCG64(seed))

    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def between(self, low: float, high: float) -> float:
        """A log-uniform random number, for ratios: halving is as likely as doubling."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def count(self, low: int, high: int) -> int:
        return int(self.integers(low, high + 1))

    def angle(self) -> float:
        return self.uniform(0, math.tau)

    def pick(self, weights: Mapping[Choice, float]) -> Choice:
        bounds = list(accumulate(weights.values()))
        return list(weights)[bisect_left(bounds, self.random() * bounds[-1])]

    def colour(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 1),
        value: tuple[float, float] = (0.08, 1),
    ) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(
            self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value)
        )
        return 255 * blue, 255 * green, 255 * red

    def smooth_noise(self, height: int, width: int, grain: float, stretch: float = 1) -> Floats:
        """Smooth noise of about unit spread, in lumps `grain` pixels high and `stretch` times as wide."""
        lumps = int(height / grain) + 2, int(width / grain / stretch) + 2
        coarse = self.standard_normal(lumps, dtype=np.float32)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def brightness(colour: Colour) -> float:
    blue, green, red = colour
    return 0.114 * blue + 0.587 * green + 0.299 * red
