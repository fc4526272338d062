"""Fits copies of the stock networks to a family's own dice, and to tell those from stock renders."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from companion.training import lessons
from companion.training.chance import Chance
from companion.training.effort import Effort
from companion.training.fitting import Teach, Track
from companion.training.lessons import Example, Lesson
from companion.training.scenes import random_scene
from companion.training.variations import variations
from companion.vision.crops import Crop
from companion.vision.network import Model, Network
from companion.vision.patches import DIE_SIZE
from companion.vision.poses import Floats, Poses, sizes
from companion.vision.search import centred, leads, proposals
from companion.vision.spots import find_spots
from companion.vision.taught import CLAIM, Taught

Search = Callable[[Example], Poses]

OWN_GROUND = 0.75  # In edges from a crop's die. Farther out may lie another die, of which nothing is known.
OVERLOOKED = 0.03  # The share of any one face that a stock network may miss before it too is taught.
CUTS = 6  # Of each pose on a family's die in each pass, which makes them about as many as the rest.
CAUTION = 1.5  # A judge that has seen few dice is too sure of itself, so its log-odds are divided by this.
PARTS = 7  # Of a pass, which would not fit in a small Pi's memory whole.
LEARNING_RATE = 0.001
_BATCH = 128


def refitted(stock: Model, crops: Sequence[Crop], effort: Effort, chance: Chance, track: Track) -> Taught:
    """Each network learns from the poses that those before it produce. Only the judge is always taught."""
    renders = [
        lessons.example_of(random_scene(chance, chance.count(0, 10)), chance)
        for _ in track(range(effort.renders), "renders")
    ]
    own = [lessons.example_of(scene, chance) for scene in variations(crops, effort.variations, chance)]
    school, taught = School(own, renders, effort.passes, chance, track), Taught()

    def leads_in(example: Example) -> Poses:
        return leads(example.view, taught.upon(stock).finder)

    def centres_in(example: Example) -> Poses:
        return centred(example.view, leads_in(example), taught.upon(stock).centrer)

    def proposals_in(example: Example) -> Poses:
        model = taught.upon(stock)
        return proposals(example.view, model.finder, model.centrer, model.aligner)

    if school.overlooks(leads_in, gap=0.5, misfit=np.inf):
        finder = school.classifier("finder", stock.finder, lessons.finding, lambda e: find_spots(e.view))
        taught = taught._replace(finder=finder)
    if school.overlooks(proposals_in, gap=0.2, misfit=0.3):  # A large logo is taken for a small die.
        taught = taught._replace(centrer=school.placer("centrer", stock.centrer, lessons.centring, leads_in))
        taught = taught._replace(
            aligner=school.placer("aligner", stock.aligner, lessons.aligning, centres_in)
        )
    *hidden, last = school.classifier("judge", stock.judge, lessons.judging, proposals_in).layers
    return taught._replace(judge=Network((*hidden, last / CAUTION)))


@dataclass(frozen=True)
class School:
    own: list[Example]
    renders: list[Example]
    passes: int
    chance: Chance
    track: Track

    def overlooks(self, search: Search, gap: float, misfit: float) -> bool:
        misses: dict[int, list[bool]] = {}
        for example in self.own:
            if abs(np.log(sizes(example.tops)[0] / DIE_SIZE)) < 0.25:  # The others are meant to be hard.
                _, gaps, misfits = example.nearest(search(example))
                misses.setdefault(example.marks[0], []).append(not any((gaps < gap) & (misfits < misfit)))
        return any(np.mean(each) > OVERLOOKED for each in misses.values())

    def classifier(self, name: str, stock: Network, teach: Teach, search: Search) -> Network:
        """All that is in the renders belongs to the first class."""
        outputs = stock.layers[-1].shape[1]
        learner = self._warm_started(
            MLPClassifier, stock, np.zeros(_BATCH, int), classes=np.arange(max(2, outputs))
        )
        for (ours, answers), others in self._steps(name, learner, teach, search):
            learner.partial_fit(np.vstack([ours, others]), np.pad(answers, (0, len(others))))
        return _network_of(learner)

    def placer(self, name: str, stock: Network, teach: Teach, search: Search) -> Network:
        """It has one more output than the stock network, with which it claims a die."""
        wider = Network((*stock.layers[:-1], _with_column(stock.layers[-1], 0)))
        learner = self._warm_started(MLPRegressor, wider, np.zeros((_BATCH, wider.layers[-1].shape[1])))
        for (ours, answers), others in self._steps(name, learner, teach, search):
            wanted = _with_column(answers, CLAIM), _with_column(stock(others), 0)
            learner.partial_fit(np.vstack([ours, others]), np.vstack(wanted))
        return _network_of(learner)

    def _steps(
        self, name: str, learner: Any, teach: Teach, search: Search
    ) -> Iterator[tuple[Lesson, Floats]]:
        """For each part of each pass, a lesson on the family's dice and inputs from the renders."""
        own = [(each, np.tile(_on_own_ground(each, search(each)), (CUTS, 1, 1))) for each in self.own]
        renders = [(each, search(each)) for each in self.renders]
        for step in self.track(range(steps := self.passes * PARTS), name):
            # scikit-learn has no schedule for Adam.
            learner._optimizer.learning_rate_init = LEARNING_RATE * (1 - step / steps)
            part = slice(step % PARTS, None, PARTS)
            yield self._lesson(teach, own[part]), self._lesson(teach, renders[part])[0]

    def _lesson(self, teach: Teach, examples: list[tuple[Example, Poses]]) -> Lesson:
        taught = [teach(example, poses, self.chance) for example, poses in examples]
        inputs, answers = zip(*taught, strict=True)
        return np.concatenate(inputs, dtype=np.float32), np.concatenate(answers)

    def _warm_started(self, kind: Any, network: Network, any_answers: Floats, **known: Any) -> Any:
        """scikit-learn makes its weights at the first step. So one is taken, and ours replace them."""
        hidden = [layer.shape[1] for layer in network.layers[:-1]]
        learner = kind(hidden_layer_sizes=hidden, batch_size=_BATCH, random_state=self.chance.count(0, 2**30))
        learner.partial_fit(np.zeros((_BATCH, len(network.layers[0]) - 1), np.float32), any_answers, **known)
        for weights, bias, layer in zip(learner.coefs_, learner.intercepts_, network.layers, strict=True):
            weights[:], bias[:] = layer[:-1], layer[-1]
        return learner


def _on_own_ground(example: Example, poses: Poses) -> Poses:
    _, gaps, _ = example.nearest(poses)
    return poses[gaps < OWN_GROUND]


def _with_column(rows: Floats, value: float) -> Floats:
    return np.pad(rows, ((0, 0), (0, 1)), constant_values=value)


def _network_of(learner: Any) -> Network:
    return Network(tuple(map(np.vstack, zip(learner.coefs_, learner.intercepts_, strict=True))))
