"""The scenes of a recipe, as the reader would see them, with the truth about their dice."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from companion.rendering.rng import Rng
from companion.rendering.scenes import LabelledPicture, cropped, random_scene
from companion.rendering.styles import Style, common_style, random_style
from companion.training.recipe import Recipe
from companion.vision.reader.marks import MARKS
from companion.vision.reader.patches import DIE_SIZE, View, rescaled
from companion.vision.reader.poses import Floats, Poses, centres, scaled, sizes
from companion.vision.reader.reading import Picture

_LARGEST_VIEW = 11 * DIE_SIZE
# Painting a die costs more than drawing it, so scenes share some.
_SCENES_OF_A_BOX, _STYLES_IN_A_BOX = 20, 32


@dataclass(frozen=True)
class Example:
    """A scene as the reader would have scaled it."""

    picture: Picture
    tops: Poses
    marks: Floats  # Indices into MARKS.

    @property
    def view(self) -> View:
        return View(self.picture)

    @property
    def tops_in_view(self) -> Poses:
        is_inside = (abs(centres(self.tops) / len(self.picture) - 0.5) < 0.5).all(axis=1)
        return self.tops[is_inside & (abs(np.log(sizes(self.tops) / DIE_SIZE)) < 0.65)]


def scene_of(recipe: Recipe, number: int) -> LabelledPicture:
    rng, box = Rng(recipe.seed, number), number // _SCENES_OF_A_BOX

    def from_the_box(rng: Rng) -> Style:
        return _style(recipe.seed, box, rng.count(1, _STYLES_IN_A_BOX))

    if rng.happens(recipe.common_share):
        style = common_style(rng)
        scene = random_scene(rng, recipe.dice, lambda _: style, blending=0.5)
    else:
        dice = 0 if rng.happens(recipe.empty_share) else recipe.dice
        scene = random_scene(rng, dice, from_the_box, mishaps=recipe.mishap_share)
    return cropped(scene, rng) if rng.happens(recipe.cropped_share) else scene


def training_example(recipe: Recipe, number: int) -> Example:
    return example_of(scene_of(recipe, number), Rng(recipe.seed, number, 1))


def example_of(scene: LabelledPicture, rng: Rng) -> Example:
    """A scene scaled for the networks, with a random error in the die size."""
    error = np.exp(rng.normal(0.02, 0.16))
    if rng.happens(0.07):  # The search for the size tries some that are far out.
        error = rng.pick({rng.between(0.2, 0.45): 1, rng.between(2.3, 5): 1})
    picture = rescaled(scene.picture, DIE_SIZE * error / scene.die_size)
    tops = scaled(scene.tops, len(picture) / len(scene.picture))
    marks = np.array([MARKS.index(mark) for mark in scene.marks], int)
    return Example(picture[:_LARGEST_VIEW, :_LARGEST_VIEW].copy(), tops, marks)


@lru_cache(_STYLES_IN_A_BOX)
def _style(seed: int, box: int, place: int) -> Style:
    return random_style(Rng(seed, box, 2, place))
