"""The part of the table on which dice count."""

from math import dist

from msgspec import Struct


class Spot(Struct, frozen=True):
    x: float
    y: float
    radius: float

    def holds(self, x: float, y: float) -> bool:
        return dist((x, y), (self.x, self.y)) <= self.radius
