"""One throw as a function of time: an arm gathers the old dice and lets new ones fly.

The flight is worked backwards from where each die will lie, so any faces can be asked for.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from companion.rendering.cube import UP, Cube, draw_dice, resting, rotation
from companion.rendering.rng import Rng
from companion.rendering.simulated_table.arm import FAMILY, Arm, Person, draw_arm
from companion.rendering.simulated_table.tray import DIE_SIZE, HEIGHT, LAMP, WIDTH, empty_tray
from companion.rendering.styles import Style
from companion.vision.reader.reading import Picture

# Seconds from the start.
REACHED, DRAWN_BACK, RELEASED, GONE, LANDED = 0.22, 0.38, 0.46, 0.72, 1.1

MIDDLE = complex(WIDTH / 2, HEIGHT * 0.44)
SCATTER = 3.1 * DIE_SIZE
LEAST_SPACING = 1.6 * DIE_SIZE
IVORY = Style()
RUBY = Style(body=(40, 36, 190), ink=(240, 240, 240))
TRIES = 40
NEAR_SIDE = 90  # From which the arm comes, in degrees clockwise from the right.


class DiceAndArm(NamedTuple):
    dice: Sequence[Cube]
    arm: Arm | None = None


@dataclass(frozen=True)
class Flight:
    start: complex
    at_rest: Cube
    lands: float
    turns: float
    spin: float

    def cube_at(self, seconds: float) -> Cube:
        if seconds >= self.lands:
            return self.at_rest
        left = float(np.interp(seconds, (RELEASED, self.lands), (1, 0)))
        to_go, path = left**1.8, place_of(self.at_rest) - self.start
        axis = path / abs(path) * 1j * self.turns * math.tau * to_go
        orientation = (
            rotation(axis.real, axis.imag) @ rotation(z=self.spin * to_go) @ self.at_rest.orientation
        )
        lift = 1.3 * left**2 * abs(math.cos(3.5 * math.pi * (1 - left)))
        aloft = replace(self.at_rest, orientation=orientation, lift=lift, size=DIE_SIZE * (1 + 0.14 * lift))
        return moved(aloft, place_of(self.at_rest) - path * to_go)


class Toss:
    def __init__(
        self,
        rng: Rng,
        dice: Sequence[tuple[Style, int | str]],
        gathered: list[Cube],
        spared: list[Cube],
        side: float = NEAR_SIDE,
        person: Person | None = None,
    ) -> None:
        self._gathered, self._spared = gathered, spared
        self._person = person or FAMILY[rng.count(0, len(FAMILY) - 1)]
        self._heading = cmath.rect(1, math.radians(side + 180) + rng.uniform(-0.15, 0.15))
        self._flights: list[Flight] = []
        self.lying = list(spared)
        for order, (style, face) in enumerate(dice):
            place = self._place_in_the_clear(rng)
            at_rest = Cube(style, place.real, place.imag, DIE_SIZE, resting(style, face, rng.angle()))
            turns, spin = rng.uniform(1.1, 1.9), rng.uniform(-4, 4)
            self._flights.append(Flight(self._start_for(place), at_rest, LANDED - 0.03 * order, turns, spin))
            self.lying.append(at_rest)

    def dice_and_arm_at(self, seconds: float) -> DiceAndArm:
        arm = self._arm_at(seconds)
        return DiceAndArm(self._spared + self._dice_at(seconds, arm.palm), arm if seconds < GONE else None)

    def _place_in_the_clear(self, rng: Rng) -> complex:
        """A free place for a die to land, if possible with no spared die in its path."""
        for _ in range(TRIES):
            place = free_place(rng, self.lying)
            path = np.linspace(self._start_for(place), place, 20)
            if all(abs(path - place_of(cube)).min() > 1.3 * DIE_SIZE for cube in self._spared):
                break
        return place

    def _start_for(self, place: complex) -> complex:
        """Where a die leaves the hand. The starts fan out, so that the paths do not cross."""
        return self._arm_at(RELEASED).palm + (place - MIDDLE) * 0.2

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


def picture_of(dice: Sequence[Cube], arm: Arm | None = None) -> Picture:
    picture = empty_tray().copy()
    draw_dice(picture, dice, LAMP)
    if arm:
        draw_arm(picture, arm)
    return picture


def free_place(rng: Rng, lying: Sequence[Cube]) -> complex:
    """A random place clear of the other dice: near the middle, or farther out if that is crowded."""
    scatter = SCATTER
    while True:
        place = MIDDLE + cmath.rect(scatter * math.sqrt(rng.random()), rng.angle())
        if all(abs(place - place_of(cube)) > LEAST_SPACING for cube in lying):
            return place
        scatter += 0.5


def mark_on(cube: Cube) -> str:
    """The mark on the top face of a die."""
    upward = UP @ cube.orientation
    axis = int(abs(upward).argmax())
    return cube.style.marks[2 * axis + int(upward[axis] > 0)]


def eased(seconds: float, moments: Sequence[float], values: Sequence[float]) -> float:
    """Interpolates between values that are given at moments, starting and stopping gently at each."""
    steps = range(len(moments))
    step, part = divmod(float(np.interp(seconds, moments, steps)), 1)
    return float(np.interp(step + part * part * (3 - 2 * part), steps, values))


def place_of(cube: Cube) -> complex:
    return complex(cube.x, cube.y)


def moved(cube: Cube, place: complex) -> Cube:
    return replace(cube, x=place.real, y=place.imag)
