"""Clean pictures of dice that lean, or are partly burnt out by glare."""

from itertools import product

import numpy as np

from companion.rendering.rng import Rng
from tests.pictures import EDGE, STYLES, die, picture_of, row_of

MIDDLE = 80 + 2 * EDGE + 120j  # Of the second die in a row.


def leaning_dice(degrees=34):
    """Yields a picture of each face in each style, leaning between two dice that lie flat."""
    for style, face in product(STYLES.values(), "123456"):
        yield picture_of(die(2, 0, style), die(face, 1, style, lean=degrees), die(3, 2, style))


def burnt_out(picture, place, radius):
    """The picture with a white patch at x + yi, which fades out at twice its radius."""
    y, x = np.mgrid[: picture.shape[0], : picture.shape[1]]
    cover = np.clip(2 - abs(x + 1j * y - place) / radius, 0, 1)[..., None] ** 2
    return (picture + cover * (255 - picture)).round().astype(np.uint8)


def dice_in_glare():
    """Yields a picture and its faces for each face in each style, with glare on a part of the second die."""
    for number, (style, face) in enumerate(product(STYLES.values(), range(1, 7))):
        rng = Rng(5, number)
        place = MIDDLE + EDGE * rng.uniform(0.1, 0.45) * np.exp(1j * rng.angle())
        yield burnt_out(row_of(f"2{face}5", style), place, EDGE * rng.uniform(0.2, 0.45)), [2, face, 5]
