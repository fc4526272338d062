"""Dice that the stock model has never been shown, photographed on the simulated tray."""

import cv2
import numpy as np

from companion.rendering.cube import Cube, draw_dice, resting, rotation
from companion.rendering.lettering import Print
from companion.rendering.simulated_table.tray import LAMP, empty_tray
from companion.rendering.styles import NUMBERED, Style

EDGE = 44
SIDE = 128


class Paw:
    def draw(self, letter):
        mask = np.zeros((SIDE, SIDE), np.uint8)
        cv2.ellipse(mask, (64, 82), (25, 19), 0, 0, 360, 255, -1)
        for toe in ((30, 56), (51, 37), (77, 37), (98, 56)):
            cv2.circle(mask, toe, 10, 255, -1)
        return mask


class Shield:
    def draw(self, letter):
        corners = np.array([(26, 24), (102, 24), (102, 70), (64, 108), (26, 70)])
        return cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [corners], 255)


# The marks are those of the faces 1, 6, 2, 5, 3 and 4.
PAW_FOR_SIX = Style(marks="1x2534", typeface=Paw())
SHIELD_FOR_ONE = Style(marks="x62534", typeface=Shield(), body=(40, 36, 170), ink=(235, 240, 240))
NUMERALS = Style(marks=NUMBERED, typeface=Print(), body=(150, 70, 30), ink=(235, 240, 240))


def photo(style, faces, rng):
    """The dice lie apart, from left to right, under a camera that is not quite overhead."""
    picture = cv2.resize(empty_tray(), (640, 480), interpolation=cv2.INTER_AREA)
    cubes = []
    for place, face in enumerate(faces):
        x, y = 110 + 105 * place + rng.uniform(-8, 8), rng.uniform(90, 390)
        orientation = resting(style, style.marks["162534".index(str(face))], rng.angle())
        view = rotation(0.15 + (y - 240) / 1200, (320 - x) / 1200)
        cubes.append(Cube(style, x, y, EDGE, orientation, view=view))
    draw_dice(picture, cubes, LAMP)
    exposed = cv2.GaussianBlur(picture, (0, 0), 0.7) * rng.uniform(0.85, 1.05)
    return np.clip(exposed + 2 * rng.smooth_noise(480, 640, 1.2)[..., None], 0, 255).astype(np.uint8)


def tilted(picture, degrees):
    """The picture laid flat under a camera that leans, and where its points have gone, as shares."""
    height, width = picture.shape[:2]
    lens = np.array([[0.8 * 800, 0, 400], [0, 0.8 * 800, 300], [0, 0, 1]])
    turn = rotation(-np.radians(degrees))
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    matrix = lens @ np.column_stack([turn[:, 0], turn[:, 1], (0, 0, 1.15 * width)]) @ centred

    def place_of(x, y):
        across, down, depth = matrix @ (x * width, y * height, 1)
        return across / depth / 800, down / depth / 600

    return cv2.warpPerspective(picture, matrix, (800, 600), borderValue=(150, 170, 185)), place_of
