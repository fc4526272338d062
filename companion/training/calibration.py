"""Makes the classifier's confidence mean what it says, on scenes that no network has learnt from."""

from collections.abc import Iterable

import numpy as np

from companion.rendering.rng import Rng
from companion.rendering.scenes import LabelledPicture, random_scene
from companion.rendering.styles import common_style, random_style
from companion.training.cases import Cases
from companion.training.examples import example_of
from companion.training.recipe import Recipe
from companion.vision.reader.network import Model, Network
from companion.vision.reader.search import aligned, classified

_POWERS = np.geomspace(0.5, 2, 29)


def held_out_throw(recipe: Recipe, number: int) -> LabelledPicture:
    """A scene like a family's table: a few dice, most often of one plain set, among other things."""
    rng = Rng(recipe.seed, number, 3)
    style = rng.pick({common_style: 1, random_style: 1})(rng)
    any_style = rng.pick({lambda _: style: 5, common_style: 1})
    return random_scene(rng, rng.count(0, 6), any_style, mishaps=recipe.mishap_share / 3)


def tempered(model: Model, throws: Iterable[LabelledPicture], rng: Rng) -> Network:
    """The classifier with its scores scaled, so that it is as sure of a face as it is right."""
    losses = np.zeros(len(_POWERS))
    for example in (example_of(throw, rng) for throw in throws):
        view, cases = example.view, Cases.at(example.tops_in_view, example, jitter=0.06).jittered(rng)
        poses = aligned(view, cases.unmirrored().poses, model.aligner)
        faces = (classified(view, poses, model.classifier, turns=1)[:, 1:] + 1e-12) ** _POWERS[:, None, None]
        losses -= np.log(faces[:, np.arange(len(cases)), cases.marks - 1] / faces.sum(axis=2)).sum(axis=1)
    *hidden, last = model.classifier.layers
    return Network((*hidden, last * np.float32(_POWERS[losses.argmin()])))
