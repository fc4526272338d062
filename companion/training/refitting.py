"""Fits copies of the stock networks to a family's own dice, and to tell those from stock renders."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from companion.rendering.chance import Chance
from companion.rendering.scenes import random_scene
from companion.training.effort import Effort
from companion.training.examples import Batch, Example, aligning, centring, example_of, finding, judging
from companion.training.fitting import MakeBatch, Track
from companion.training.variations import variations
from companion.vision.crops import Crop
from companion.vision.reader.network import Model, Network
from companion.vision.reader.patches import DIE_SIZE
from companion.vision.reader.poses import Floats, Poses, sizes
from companion.vision.reader.search import centred, leads, proposals
from companion.vision.reader.spots import find_spots
from companion.vision.reader.taught import CLAIM, Taught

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
        example_of(random_scene(chance, chance.count(0, 10)), chance)
        for _ in track(range(effort.renders), "renders")
    ]
    own = [example_of(scene, chance) for scene in variations(crops, effort.variations, chance)]
    fitting, taught = Refitting(own, renders, effort.passes, chance, track), Taught()

    def leads_in(example: Example) -> Poses:
        return leads(example.view, taught.upon(stock).finder)

    def centres_in(example: Example) -> Poses:
        return centred(example.view, leads_in(example), taught.upon(stock).centrer)

    def proposals_in(example: Example) -> Poses:
        model = taught.upon(stock)
        return proposals(example.view, model.finder, model.centrer, model.aligner)

    if fitting.overlooks(leads_in, gap=0.5, misfit=np.inf):
        finder = fitting.classifier("finder", stock.finder, finding, lambda e: find_spots(e.view))
        taught = taught._replace(finder=finder)
    if fitting.overlooks(proposals_in, gap=0.2, misfit=0.3):  # A large logo is taken for a small die.
        taught = taught._replace(centrer=fitting.placer("centrer", stock.centrer, centring, leads_in))
        taught = taught._replace(aligner=fitting.placer("aligner", stock.aligner, aligning, centres_in))
    *hidden, last = fitting.classifier("judge", stock.judge, judging, proposals_in).layers
    return taught._replace(judge=Network((*hidden, last / CAUTION)))


@dataclass(frozen=True)
class Refitting:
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

    def classifier(self, name: str, stock: Network, make_batch: MakeBatch, search: Search) -> Network:
        """All that is in the renders belongs to the first class."""
        outputs = stock.layers[-1].shape[1]
        learner = self._warm_started(
            MLPClassifier, stock, np.zeros(_BATCH, int), classes=np.arange(max(2, outputs))
        )
        for (ours, answers), others in self._steps(name, learner, make_batch, search):
            learner.partial_fit(np.vstack([ours, others]), np.pad(answers, (0, len(others))))
        return _network_of(learner)

    def placer(self, name: str, stock: Network, make_batch: MakeBatch, search: Search) -> Network:
        """It has one more output than the stock network, with which it claims a die."""
        wider = Network((*stock.layers[:-1], _with_column(stock.layers[-1], 0)))
        learner = self._warm_started(MLPRegressor, wider, np.zeros((_BATCH, wider.layers[-1].shape[1])))
        for (ours, answers), others in self._steps(name, learner, make_batch, search):
            wanted = _with_column(answers, CLAIM), _with_column(stock(others), 0)
            learner.partial_fit(np.vstack([ours, others]), np.vstack(wanted))
        return _network_of(learner)

    def _steps(
        self, name: str, learner: Any, make_batch: MakeBatch, search: Search
    ) -> Iterator[tuple[Batch, Floats]]:
        """For each part of each pass, a batch on the family's dice and inputs from the renders."""
        own = [(each, np.tile(_on_own_ground(each, search(each)), (CUTS, 1, 1))) for each in self.own]
        renders = [(each, search(each)) for each in self.renders]
        for step in self.track(range(steps := self.passes * PARTS), name):
            # scikit-learn has no schedule for Adam.
            learner._optimizer.learning_rate_init = LEARNING_RATE * (1 - step / steps)
            part = slice(step % PARTS, None, PARTS)
            yield self._batch(make_batch, own[part]), self._batch(make_batch, renders[part])[0]

    def _batch(self, make_batch: MakeBatch, examples: list[tuple[Example, Poses]]) -> Batch:
        made = [make_batch(example, poses, self.chance) for example, poses in examples]
        inputs, answers = zip(*made, strict=True)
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
