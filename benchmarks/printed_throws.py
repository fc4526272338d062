"""Rendered throws of three dice, printed in fonts that training never saw."""

import os
import pickle
import subprocess
import sys
import tempfile
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np

from tests.pictures import FONTS, Font

THROWS = 600


def throws(marks=None, renderer="companion.rendering"):
    """The picture, die size and marks of each. By default letter dice, some with a star for the C."""
    chances, scenes, styles = (import_module(f"{renderer}.{name}") for name in ("chance", "scenes", "styles"))
    for number in range(THROWS):
        chance, font = chances.Chance(0x1E77E2, number), Font(FONTS[number % len(FONTS)])
        letters = styles.STARRED if has_a_star(font) and number % 2 else styles.LETTERS
        style = replace(
            styles.random_style(chance), marks=marks or letters, typeface=font, red_marks="", branded=""
        )
        scene = scenes.random_scene(chance, 3, lambda _, style=style: style)
        yield scene.picture, scene.die_size, scene.marks


def has_a_star(font):
    """One that has none draws the same box for it as for a character that no font has."""
    return not np.array_equal(font.draw("*"), font.draw("\uffff"))


def of_the_first_release():
    """This file is run among the sources of that release, whose renderer had no glare."""
    from benchmarks import first_release

    with tempfile.TemporaryDirectory() as scratch:
        first_release.unpack(source := Path(scratch, "source"))
        there = os.environ | {"PYTHONPATH": str(source)}
        return pickle.loads(subprocess.check_output([sys.executable, __file__], env=there))


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(list(throws(renderer="companion.training"))))
