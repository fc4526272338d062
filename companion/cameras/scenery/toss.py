"""One throw as a function of time: an arm gathers the old dice and lets new ones fly.

The flight is worked backwards from where each die will lie, so any faces can be asked for.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.cameras.scenery.arm import FAMILY, Arm, draw_arm
from companion.cameras.scenery.tray import DIE_SIZE, HEIGHT, LAMP, WIDTH, empty_tray
from companion.training.chance import Chance
from companion.training.cube import Cube, draw_dice, resting, rotation
from companion.training.styles import Style
from companion.vision.reading import Picture

# Seconds from the start.
REACHED, DRAWN_BACK, RELEASED, GONE, LANDED = 0.22, 0.38, 0.46, 0.72, 1.1

MIDDLE = complex(WIDTH / 2, HEIGHT * 0.44)
SCATTER = 3.1 * DIE_SIZE
ELBOW_ROOM = 1.6 * DIE_SIZE
IVORY = Style()


@dataclass(frozen=True)
class Flight:
    start: complex
    at_rest: Cube
    lands: float
    turns: float
    spin: float

    def cube_at(self, seconds: float) -> Cube:
        left = float(np.interp(seconds, (RELEASED, self.lands), (1, 0)))
        to_go, way = left**1.8, place_of(self.at_rest) - self.start
        axis = way / abs(way) * 1j * self.turns * math.tau * to_go
        orientation = (
            rotation(axis.real, axis.imag) @ rotation(z=self.spin * to_go) @ self.at_rest.orientation
        )
        lift = 1.3 * left**2 * abs(math.cos(3.5 * math.pi * (1 - left)))
        aloft = replace(self.at_rest, orientation=orientation, lift=lift, size=DIE_SIZE * (1 + 0.14 * lift))
        return moved(aloft, place_of(self.at_rest) - way * to_go)


class Toss:
    def __init__(
        self, chance: Chance, faces: Sequence[int], gathered: list[Cube], spared: list[Cube]
    ) -> None:
        self._gathered, self._spared = gathered, spared
        self._person = FAMILY[chance.count(0, len(FAMILY) - 1)]
        self._heading = cmath.rect(1, -math.pi / 2 + chance.uniform(-0.6, 0.6))
        places = free_places(chance, len(faces), [place_of(cube) for cube in spared])
        self._flights = [
            self._flight(chance, face, place, lands=LANDED - 0.03 * order)
            for order, (face, place) in enumerate(zip(faces, places, strict=True))
        ]
        self.lying = spared + [flight.at_rest for flight in self._flights]

    def picture_at(self, seconds: float) -> Picture:
        arm = self._arm_at(seconds)
        picture = picture_of(self._spared + self._dice_at(seconds, arm.palm))
        if seconds < GONE:
            draw_arm(picture, arm)
        return picture

    def _flight(self, chance: Chance, face: int, place: complex, lands: float) -> Flight:
        at_rest = Cube(IVORY, place.real, place.imag, DIE_SIZE, resting(IVORY, face, chance.angle()))
        fanned_out = (place - MIDDLE) * 0.2  # So that paths do not cross.
        start = self._arm_at(RELEASED).palm + fanned_out
        return Flight(start, at_rest, lands, turns=chance.uniform(1.1, 1.9), spin=chance.uniform(-4, 4))

    def _dice_at(self, seconds: float, palm: complex) -> list[Cube]:
        if seconds >= RELEASED:
            return [flight.cube_at(seconds) for flight in self._flights]
        pull = eased(seconds, (REACHED - 0.07, REACHED + 0.07), (0, 1))
        return [
            moved(cube, place_of(cube) + (palm - place_of(cube)) * pull)
            for cube in self._gathered
            if pull < 1
        ]

    def _arm_at(self, seconds: float) -> Arm:
        moments = (0, REACHED, DRAWN_BACK, RELEASED + 0.04, GONE)
        drawn_back = eased(seconds, moments, (900, 0, 410, 310, 900))
        grip = eased(seconds, (REACHED - 0.03, REACHED + 0.07, DRAWN_BACK, RELEASED + 0.04), (0, 1, 1, 0))
        return Arm(self._person, MIDDLE - self._heading * drawn_back, self._heading, grip)


def picture_of(dice: Sequence[Cube]) -> Picture:
    picture = empty_tray().copy()
    draw_dice(picture, dice, LAMP)
    return picture


def free_places(chance: Chance, count: int, taken: list[complex]) -> list[complex]:
    places: list[complex] = []
    while len(places) < count:
        place = MIDDLE + cmath.rect(SCATTER * math.sqrt(chance.random()), chance.angle())
        if all(abs(place - other) > ELBOW_ROOM for other in taken + places):
            places.append(place)
    return places


def eased(seconds: float, moments: Sequence[float], values: Sequence[float]) -> float:
    """Each value at its moment, starting and stopping gently in between."""
    steps = range(len(moments))
    step, part = divmod(float(np.interp(seconds, moments, steps)), 1)
    return float(np.interp(step + part * part * (3 - 2 * part), steps, values))


def place_of(cube: Cube) -> complex:
    return complex(cube.x, cube.y)


def moved(cube: Cube, place: complex) -> Cube:
    return replace(cube, x=place.real, y=place.imag)
