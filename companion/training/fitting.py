"""Renders the scenes of a recipe and fits the four networks with scikit-learn, one after another."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from companion.rendering.rng import Rng
from companion.rendering.scenes import LabelledPicture, cropped, random_scene
from companion.rendering.styles import common_style, letter_style, random_style
from companion.training.examples import (
    Batch,
    Example,
    aligning,
    centring,
    classifying,
    example_of,
    finding,
    hard_cases,
)
from companion.training.learner import Learner
from companion.training.recipe import NetworkPlan, Recipe
from companion.vision.reader.marks import MARKS
from companion.vision.reader.network import Model, Network
from companion.vision.reader.poses import Poses
from companion.vision.reader.search import THOROUGH, centred, leads, rated_spots, settled
from companion.vision.reader.spots import find_spots

Track = Callable[[Sequence[Any], str], Iterable[Any]]  # Shows the progress of a named step.
MakeBatch = Callable[[Example, Poses, Rng], Batch]

_SCENES_AT_ONCE = 600


def scene_of(recipe: Recipe, number: int) -> LabelledPicture:
    rng = Rng(recipe.seed, recipe.first_scene + number)
    if number >= recipe.scenes:
        style = common_style(rng)
        return random_scene(rng, recipe.dice, lambda _: style, blending=0.5)
    dice = 0 if rng.happens(recipe.empty_share) else recipe.dice
    scene = random_scene(rng, dice, letter_style if recipe.letters else random_style)
    return cropped(scene, rng) if rng.happens(recipe.cropped_share) else scene


def recipe_example(recipe: Recipe, number: int) -> Example:
    rng = Rng(recipe.seed, recipe.first_scene + number, 1)
    return example_of(scene_of(recipe, number), rng, is_measured=recipe.letters)


def train(recipe: Recipe, track: Track = lambda steps, name: steps) -> Model:
    numbers = range(recipe.scenes + recipe.common_scenes)
    with get_context("spawn").Pool(initializer=threadpool_limits, initargs=[1]) as pool:
        rendered = pool.imap(partial(recipe_example, recipe), numbers, chunksize=20)
        examples = [next(rendered) for _ in track(numbers, "scenes")]
    with threadpool_limits(1):  # The other core prepares the next batch.
        return Fitting(examples, recipe.seed, track).model(recipe)


@dataclass(frozen=True)
class Fitting:
    examples: list[Example]
    seed: int
    track: Track

    def model(self, recipe: Recipe) -> Model:
        poses = self.collect("spots", find_spots)
        finder = self.fit("finder", recipe.finder, finding, poses, classes=2)
        poses = self.collect("leads", lambda view: leads(*rated_spots(view, finder), THOROUGH))
        centrer = self.fit("centrer", recipe.centrer, centring, poses)
        poses = self.collect("centres", partial(centred, centrer=centrer), poses)
        aligner = self.fit("aligner", recipe.aligner, aligning, poses)
        poses = self.collect("proposals", partial(settled, aligner=aligner, effort=THOROUGH), poses)
        return Model(finder, centrer, aligner, self.classifier(recipe, poses))

    def classifier(self, recipe: Recipe, proposals: list[Poses]) -> Network:
        """Fits the classifier on all proposals, and then on the hard ones, as most are plainly no dice."""
        learner, rng = self._learner("classifier", recipe.classifier, classes=len(MARKS))
        self.teach("judge", learner, recipe.classifier.passes, classifying, proposals, rng)
        if recipe.hard_passes:
            hard = self.collect("hard cases", partial(hard_cases, classifier=learner.network()), proposals)
            learner.relax()
            self.teach("judge again", learner, recipe.hard_passes, classifying, hard, rng)
        return learner.network()

    def collect(self, name: str, step: Callable[..., Poses], *earlier: list[Poses]) -> list[Poses]:
        """Runs a step of the search on every example, and returns the poses for each."""
        work = list(zip(self.examples, *earlier, strict=True))
        with ThreadPoolExecutor(2) as pool:
            found = pool.map(lambda each: step(each[0].view, *each[1:]), work)
            return [next(found) for _ in self.track(work, name)]

    def fit(
        self, name: str, plan: NetworkPlan, make_batch: MakeBatch, poses: list[Poses], classes: int = 0
    ) -> Network:
        """Fits a network: a classifier if there are classes, and otherwise a regressor."""
        learner, rng = self._learner(name, plan, classes)
        self.teach(name, learner, plan.passes, make_batch, poses, rng)
        return learner.network()

    def teach(
        self, name: str, learner: Learner, passes: int, make_batch: MakeBatch, poses: list[Poses], rng: Rng
    ) -> None:
        groups = self._groups(passes, rng)

        def batch(group: Iterable[int]) -> Batch:
            made = [make_batch(self.examples[n], poses[n], rng) for n in group]
            inputs, answers = (np.concatenate(part) for part in zip(*made, strict=True))
            return inputs, answers

        with ThreadPoolExecutor(1) as preparer:
            coming = preparer.submit(batch, groups[0])
            for step in self.track(range(len(groups)), name):
                ready = coming.result()
                if step + 1 < len(groups):
                    coming = preparer.submit(batch, groups[step + 1])
                learner.learn(ready, progress=step / len(groups))

    def _learner(self, name: str, plan: NetworkPlan, classes: int) -> tuple[Learner, Rng]:
        rng = Rng(self.seed, Model._fields.index(name), 2)  # One each, so no plan affects another network.
        return Learner(plan, classes, rng.count(0, 2**30)), rng

    def _groups(self, passes: int, rng: Rng) -> list[Any]:
        order = np.concatenate([rng.permutation(len(self.examples)) for _ in range(passes)])
        return np.array_split(order, max(1, len(order) // _SCENES_AT_ONCE))
