"""Rendered throws of three dice, printed in fonts that training never saw."""

from dataclasses import replace

import numpy as np

from companion.rendering import scenes, styles
from companion.rendering.rng import Rng
from tests.pictures import FONTS, Font

THROWS = 600


def throws(marks=None):
    """Yields the picture, die size and marks of each throw. By default they are letter dice."""
    for number in range(THROWS):
        rng, font = Rng(0x1E77E2, number), Font(FONTS[number % len(FONTS)])
        letters = styles.STARRED if has_a_star(font) and number % 2 else styles.LETTERS
        style = replace(
            styles.random_style(rng), marks=marks or letters, typeface=font, red_marks="", branded=""
        )
        scene = scenes.random_scene(rng, 3, lambda _, style=style: style)
        yield scene.picture, scene.die_size, scene.marks


def has_a_star(font):
    """One that has none draws the same box for it as for a character that no font has."""
    return not np.array_equal(font.draw("*"), font.draw("\uffff"))
