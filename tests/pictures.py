"""Clean pictures of chosen dice, and typefaces that training never saw."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.rendering.cube import Cube, Light, draw_dice, resting, rotation
from companion.rendering.lettering import CANVAS
from companion.rendering.styles import Style
from companion.vision.reader.marks import plain_mark

EDGE = 48
WHITE = Style()
PALE = (240, 240, 240)
RED = Style(body=(40, 35, 190), ink=PALE)
STYLES = {
    "white": Style(),
    "black": Style(body=(25, 25, 25), ink=PALE),
    "red": RED,
    "wooden": Style(body=(110, 170, 215), vein=(50, 90, 140), marbling=0.4, grain=6, gloss=0.1),
    "marbled": Style(body=(140, 60, 20), ink=PALE, vein=(160, 140, 60), marbling=0.7),
    "translucent": Style(body=(30, 120, 20), ink=PALE, clearness=0.3),
    "casino": Style(body=(30, 30, 170), ink=PALE, bevel=0.02, reach=0.87, spread=0.3, six_spread=(0.3, 0.3)),
    "asian": Style(ink=(150, 50, 20), red_marks="14", ace_radius=0.2, spread=0.19, level_two=True),
}
FELT = (60, 105, 40)
FONTS = sorted(Path("/usr/share/fonts").glob("**/DejaVuS*.ttf"))


@dataclass(frozen=True)
class Font:
    path: Path

    def draw(self, letter):
        mask = Image.new("L", (CANVAS, CANVAS))
        font, text = (
            ImageFont.truetype(str(self.path), int(0.72 * CANVAS)),
            "★" if letter == "*" else plain_mark(letter),
        )
        left, top, right, bottom = font.getbbox(text)
        corner = (CANVAS - left - right) / 2, (CANVAS - top - bottom) / 2
        ImageDraw.Draw(mask).text(corner, text, 255, font)
        return np.asarray(mask)


def die(mark, place, style=WHITE, *, edge=EDGE, lean=0, apart=2):
    """The die at this place in a row. With `apart` at 1 they touch."""
    turn = 0.3 + place if apart > 1.5 else 0
    orientation = rotation(np.radians(lean)) @ resting(style, mark, turn)
    return Cube(style, 80 + apart * EDGE * place, 120, edge, orientation)


def picture_of(*cubes, table=FELT):
    picture = np.full((240, 640, 3), table, np.uint8)
    draw_dice(picture, cubes, Light())
    return cv2.GaussianBlur(picture, (0, 0), 0.7)


def row_of(marks, style=WHITE, table=FELT, **how):
    return picture_of(*(die(mark, place, style, **how) for place, mark in enumerate(marks)), table=table)
