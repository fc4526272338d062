"""Renders the scenes of a recipe and fits the four networks with scikit-learn, one after another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from companion.training import lessons
from companion.training.chance import Chance
from companion.training.lessons import Example, Lesson
from companion.training.recipe import Course, Recipe
from companion.training.scenes import Scene, random_scene
from companion.vision.network import Model, Network
from companion.vision.poses import Poses
from companion.vision.search import MARKS, centred, leads, proposals
from companion.vision.spots import find_spots

Track = Callable[[Sequence[Any], str], Iterable[Any]]  # Shows the progress of a named step.
Teach = Callable[[Example, Poses, Chance], Lesson]

_SCENES_AT_ONCE = 400
_BATCH = 384


def scene_of(recipe: Recipe, number: int) -> Scene:
    chance = Chance(recipe.seed, number)
    return random_scene(chance, 0 if chance.happens(recipe.empty_share) else recipe.dice)


def train(recipe: Recipe, track: Track = lambda steps, name: steps) -> Model:
    chance = Chance(recipe.seed)
    examples = [
        lessons.example_of(scene_of(recipe, n), chance) for n in track(range(recipe.scenes), "scenes")
    ]
    school = School(examples, chance, track)

    poses = school.collect("spots", lambda example: find_spots(example.view))
    finder = school.fit("finder", recipe.finder, lessons.finding, poses, classes=2)
    poses = school.collect("leads", lambda example: leads(example.view, finder))
    centrer = school.fit("centrer", recipe.centrer, lessons.centring, poses)
    poses = school.collect("centres", lambda e: centred(e.view, leads(e.view, finder), centrer))
    aligner = school.fit("aligner", recipe.aligner, lessons.aligning, poses)
    poses = school.collect("proposals", lambda example: proposals(example.view, finder, centrer, aligner))
    judge = school.fit("judge", recipe.judge, lessons.judging, poses, classes=len(MARKS))
    return Model(finder, centrer, aligner, judge)


@dataclass(frozen=True)
class School:
    examples: list[Example]
    chance: Chance
    track: Track

    def collect(self, name: str, poses_in: Callable[[Example], Poses]) -> list[Poses]:
        return [poses_in(example) for example in self.track(self.examples, name)]

    def fit(self, name: str, course: Course, teach: Teach, poses: list[Poses], classes: int = 0) -> Network:
        """A classifier if there are classes, and otherwise a regressor."""
        kind, known = (MLPClassifier, {"classes": np.arange(classes)}) if classes else (MLPRegressor, {})
        seed = self.chance.count(0, 2**30)
        learner = kind(
            hidden_layer_sizes=course.layers, alpha=course.penalty, batch_size=_BATCH, random_state=seed
        )
        groups = self._groups(course.passes)
        for step, group in enumerate(self.track(groups, name)):
            taught = [teach(self.examples[n], poses[n], self.chance) for n in group]
            inputs, answers = (np.concatenate(part) for part in zip(*taught, strict=True))
            _set_learning_rate(learner, course.learning_rate * min(1, 1.4 * (1 - step / len(groups))))
            learner.partial_fit(inputs, answers, **known)
        return Network(tuple(map(np.vstack, zip(learner.coefs_, learner.intercepts_, strict=True))))

    def _groups(self, passes: int) -> list[Any]:
        order = np.concatenate([self.chance.permutation(len(self.examples)) for _ in range(passes)])
        return np.array_split(order, max(1, len(order) // _SCENES_AT_ONCE))


def _set_learning_rate(learner: Any, rate: float) -> None:
    """scikit-learn has no schedule for Adam, and copies the rate into its optimiser at the first step."""
    learner.learning_rate_init = rate
    if hasattr(learner, "_optimizer"):
        learner._optimizer.learning_rate_init = rate
