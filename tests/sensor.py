"""The simulated table as a small, noisy camera sees it."""

from dataclasses import replace

import cv2
import numpy as np

from companion.rendering.cube import draw_dice
from companion.rendering.simulated_table.arm import draw_arm
from companion.rendering.simulated_table.tray import DIE_SIZE, LAMP, empty_tray

FPS, ZOOM = 15, 2 / 3  # Slower and smaller than a Pi's camera, and so cheaper to draw.
CUP = 2.3 * DIE_SIZE


class Sensor:
    def __init__(self):
        self.light, self.shift = 1.0, 0j
        self._tray = cv2.resize(empty_tray(), None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_AREA)
        self._noise = np.random.default_rng(0).normal(0, 2, (7, *self._tray.shape)).round().astype(np.int8)
        self._last, self._still, self._backdrop = [], [], self._tray

    def picture(self, number, dice, arm=None, held=(), cup=None, shade=None):
        picture = self._with(dice)
        if cup is not None:
            centre = round(cup.real * ZOOM), round(cup.imag * ZOOM)
            for share, colour in ((1, (30, 44, 70)), (0.8, (44, 66, 104))):
                cv2.circle(picture, centre, round(share * CUP * ZOOM), colour, cv2.FILLED, cv2.LINE_AA)
        if arm:
            draw_arm(picture, arm, ZOOM)
        draw_dice(picture, zoomed(held), LAMP)
        if shade is not None:
            across = np.arange(picture.shape[1]) / ZOOM - shade
            picture = cv2.convertScaleAbs(
                picture * np.float32(1 - 0.45 * np.exp(-((across / 130) ** 4)))[:, None]
            )
        if self.shift:
            jolt = np.float32([[1, 0, self.shift.real], [0, 1, self.shift.imag]])
            picture = cv2.warpAffine(picture, jolt, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        return cv2.addWeighted(picture, self.light, self._noise[number % 7], 1, 0, dtype=cv2.CV_8U)

    def _with(self, dice):
        """Dice that have not moved are drawn only once."""
        still = among(dice, self._last)
        if list(map(id, still)) != list(map(id, self._still)):
            self._still, self._backdrop = still, self._tray.copy()
            draw_dice(self._backdrop, zoomed(still), LAMP)
        self._last, picture = list(dice), self._backdrop.copy()
        draw_dice(picture, zoomed(without(dice, still)), LAMP)
        return picture


def among(dice, others):
    return [cube for cube in dice if any(cube is other for other in others)]


def without(dice, others):
    return [cube for cube in dice if not any(cube is other for other in others)]


def zoomed(dice):
    return [replace(cube, x=cube.x * ZOOM, y=cube.y * ZOOM, size=cube.size * ZOOM) for cube in dice]
