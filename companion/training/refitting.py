"""Fits copies of the stock judge and finder to tell a family's own dice from all that is in stock renders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.neural_network import MLPClassifier

from companion.training import lessons
from companion.training.chance import Chance
from companion.training.effort import Effort
from companion.training.fitting import Teach, Track
from companion.training.lessons import Example, Lesson
from companion.training.scenes import random_scene
from companion.training.variations import variations
from companion.vision.crops import Crop
from companion.vision.network import Model, Network
from companion.vision.poses import Poses
from companion.vision.search import leads, proposals
from companion.vision.spots import find_spots
from companion.vision.taught import Taught

OWN_GROUND = 0.75  # In edges from a crop's die. Farther out may lie another die, of which nothing is known.
OVERLOOKED = 0.05  # The share of the dice that the stock finder may miss before a finder is taught too.
CUTS = 6  # Of each pose on a family's die in each pass, which makes them about as many as the rest.
LEARNING_RATE = 0.001
_BATCH = 128


def refitted(stock: Model, crops: Sequence[Crop], effort: Effort, chance: Chance, track: Track) -> Taught:
    renders = [
        lessons.example_of(random_scene(chance, chance.count(0, 10)), chance)
        for _ in track(range(effort.renders), "renders")
    ]
    own = [lessons.example_of(scene, chance) for scene in variations(crops, effort.variations, chance)]
    school = School(own, renders, effort.passes, chance, track)

    taught_finder = None
    if np.mean([not len(_on_own_ground(each, leads(each.view, stock.finder))) for each in own]) > OVERLOOKED:
        taught_finder = school.fit("finder", stock.finder, lessons.finding, lambda e: find_spots(e.view))
    finder = Taught(stock.judge, taught_finder).upon(stock).finder
    judge = school.fit(
        "judge",
        stock.judge,
        lessons.judging,
        lambda e: proposals(e.view, finder, stock.centrer, stock.aligner),
    )
    return Taught(judge, taught_finder)


@dataclass(frozen=True)
class School:
    own: list[Example]
    renders: list[Example]
    passes: int
    chance: Chance
    track: Track

    def fit(self, name: str, stock: Network, teach: Teach, poses_in: Callable[[Example], Poses]) -> Network:
        in_own = [np.tile(_on_own_ground(each, poses_in(each)), (CUTS, 1, 1)) for each in self.own]
        in_renders = [poses_in(each) for each in self.renders]
        learner = _warm_started(stock, self.chance)
        for step in self.track(range(self.passes), name):
            ours, answers = self._lesson(teach, self.own, in_own)
            others, _ = self._lesson(teach, self.renders, in_renders)
            # scikit-learn has no schedule for Adam.
            learner._optimizer.learning_rate_init = LEARNING_RATE * (1 - step / self.passes)
            learner.partial_fit(np.vstack([ours, others]), np.pad(answers, (0, len(others))))
        return Network(tuple(map(np.vstack, zip(learner.coefs_, learner.intercepts_, strict=True))))

    def _lesson(self, teach: Teach, examples: list[Example], poses: list[Poses]) -> Lesson:
        taught = [teach(*each, self.chance) for each in zip(examples, poses, strict=True)]
        inputs, answers = zip(*taught, strict=True)
        return np.concatenate(inputs, dtype=np.float32), np.concatenate(answers)


def _on_own_ground(example: Example, poses: Poses) -> Poses:
    _, gaps, _ = example.nearest(poses)
    return poses[gaps < OWN_GROUND]


def _warm_started(network: Network, chance: Chance) -> MLPClassifier:
    """scikit-learn makes its weights at the first step. So one is taken, and ours are put in their place."""
    *hidden, outputs = (layer.shape[1] for layer in network.layers)
    learner = MLPClassifier(hidden_layer_sizes=hidden, batch_size=_BATCH, random_state=chance.count(0, 2**30))
    blanks = np.zeros((_BATCH, len(network.layers[0]) - 1), np.float32)
    learner.partial_fit(blanks, np.zeros(_BATCH, int), classes=np.arange(max(2, outputs)))
    for weights, bias, layer in zip(learner.coefs_, learner.intercepts_, network.layers, strict=True):
        weights[:], bias[:] = layer[:-1], layer[-1]
    return learner
