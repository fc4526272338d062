"""Renders the scenes of a recipe and fits the networks to them, one after another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from companion.rendering.rng import Rng
from companion.training.calibration import held_out_throw, tempered
from companion.training.cases import Cases
from companion.training.checkpoints import Checkpoints
from companion.training.examples import Example, training_example
from companion.training.learner import Learner
from companion.training.lessons import LESSONS
from companion.training.recipe import Recipe
from companion.vision.reader.network import Model, Network
from companion.vision.reader.poses import Floats, Poses

Track = Callable[[Sequence[Any], str], Iterable[Any]]  # Shows the progress of a named step.

_SCENES_OF_A_CHAPTER = 500


@dataclass
class Chapter:
    """As many scenes as are learnt from at once, with the poses that the search has reached in each."""

    number: int
    examples: list[Example]
    poses: list[Poses]


@dataclass(frozen=True)
class Fitting:
    """One training. Every draw is seeded by its place in it, so a resumed one gives the same model."""

    recipe: Recipe
    checkpoints: Checkpoints
    track: Track

    def model(self) -> Model:
        model = Model(**self._networks())
        numbers = self.track(range(self.recipe.held_out_scenes), "calibration")
        throws = (held_out_throw(self.recipe, each) for each in numbers)
        rng = self._rng("weigher")  # Another name would draw otherwise than for the shipped model.
        return model._replace(classifier=tempered(model, throws, rng))

    def _networks(self) -> dict[str, Network]:
        scenes = np.array_split(np.arange(self.recipe.scenes), -(-self.recipe.scenes // _SCENES_OF_A_CHAPTER))
        chapters = [self._rendered(*each) for each in self.track(list(enumerate(scenes)), "scenes")]
        networks, previous = {}, Network(())
        for name in LESSONS:
            cases = [self._cases(name, each, previous) for each in self.track(chapters, f"{name}'s cases")]
            networks[name] = previous = self._fitted(name, chapters, cases)
        return networks

    def _rendered(self, number: int, scenes: Floats) -> Chapter:
        examples = self.checkpoints.kept(
            f"scenes-{number}", lambda: list(map(partial(training_example, self.recipe), scenes.tolist()))
        )
        return Chapter(number, examples, [np.zeros((0, 2, 3))] * len(examples))

    def _cases(self, name: str, chapter: Chapter, previous: Network) -> Cases:
        """Takes the search one step further in a chapter, and returns what the next network is to learn."""
        lesson, rng = LESSONS[name], self._rng(name, 0, chapter.number)

        def advanced() -> tuple[list[Poses], Cases]:
            scenes = zip(chapter.examples, chapter.poses, strict=True)
            poses = [lesson.advance(*each, previous, rng) for each in scenes]
            chosen = [lesson.choose(*each, rng) for each in zip(chapter.examples, poses, strict=True)]
            return poses, Cases.joined([each.in_scene(scene) for scene, each in enumerate(chosen)])

        chapter.poses, cases = self.checkpoints.kept(f"{name}-cases-{chapter.number}", advanced)
        return cases

    def _fitted(self, name: str, chapters: list[Chapter], cases: list[Cases]) -> Network:
        """Fits a network. Where its lesson tells what is easy, that is shown ever more seldom."""
        lesson, plan, rng = LESSONS[name], getattr(self.recipe, name), self._rng(name, 1)
        start = 0, Learner(plan, lesson.classes, rng.count(0, 2**30)), [np.ones(len(each)) for each in cases]
        order = np.concatenate([rng.permutation(len(chapters)) for _ in range(plan.passes)])
        done, learner, needs = self.checkpoints.load(name) or start
        for step in self.track(range(done, len(order)), name):
            rng, chapter, need = self._rng(name, 2, step), order[step], needs[order[step]]
            rows = np.flatnonzero(rng.random(len(need)) < need)
            shown, answers = lesson.ask(cases[chapter][rows], rng)
            inputs = learner.whitened(shown.seen(lesson.features, chapters[chapter].examples))
            learner.learn(inputs, answers, progress=step / len(order))
            if lesson.need:
                need[rows] = 0.4 * need[rows] + 0.6 * lesson.need(shown, answers, learner.chances(inputs))
            if (step + 1) % len(chapters) == 0:
                self.checkpoints.save(name, (step + 1, learner, needs))
        return learner.network()

    def _rng(self, name: str, *place: int) -> Rng:
        return Rng(self.recipe.seed, *name.encode(), *place)
