"""The stock networks with second opinions, which speak up only for the dice that they were taught."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from companion.vision.reader.network import Model, Network
from companion.vision.reader.poses import Floats

FAINTEST_CLAIM = 0.2  # Below this chance the stock judge's answer stands exactly as it is.
CLAIM = 3.0  # What a taught centrer or aligner gives last for one of its own dice. For others it gives 0.


class Taught(NamedTuple):
    finder: Network | None = None
    centrer: Network | None = None
    aligner: Network | None = None
    judge: Network | None = None  # Has the stock judge's classes, but the first means "not one of ours".

    def upon(self, stock: Model) -> Model:
        pairs = zip(self._fields, self, (Finders, Placers, Placers, Judges), strict=True)
        return stock._replace(
            **{name: pair(getattr(stock, name).layers, taught) for name, taught, pair in pairs if taught}
        )

    def shyer(self, log_odds: float) -> "Taught":
        """One that claims fewer dice."""
        return Taught(
            _biased(self.finder, 0, -log_odds / 2),
            _biased(self.centrer, -1, -log_odds * CLAIM / 16),
            _biased(self.aligner, -1, -log_odds * CLAIM / 16),
            _biased(self.judge, 0, log_odds),
        )


@dataclass(frozen=True)
class Finders(Network):
    taught: Network

    def __call__(self, inputs: Floats) -> Floats:
        stock, taught = super().__call__(inputs), self.taught(inputs)
        return np.where(taught > 0, np.maximum(stock, taught), stock)


@dataclass(frozen=True)
class Placers(Network):
    taught: Network

    def __call__(self, inputs: Floats) -> Floats:
        stock, taught = super().__call__(inputs), self.taught(inputs)
        return np.where(taught[:, -1:] > CLAIM / 2, taught[:, :-1], stock)


@dataclass(frozen=True)
class Judges(Network):
    """The taught judge claims its share of the chances, and the stock judge shares out the rest."""

    taught: Network

    def __call__(self, inputs: Floats) -> Floats:
        stock, taught = super().__call__(inputs), _chances(self.taught(inputs))
        known = _chances(stock)
        mixed = taught[:, :1] * known
        mixed[:, 1:] += taught[:, 1:]
        is_unclaimed = 1 - taught[:, 0] < FAINTEST_CLAIM
        # Where the two agree, the caution of the taught one is no reason for doubt.
        knows_better = (known.argmax(axis=1) == mixed.argmax(axis=1)) & (
            known.max(axis=1) > mixed.max(axis=1)
        )
        return np.where((is_unclaimed | knows_better)[:, None], stock, np.log(mixed + 1e-12))


def _biased(network: Network | None, output: int, amount: float) -> Network | None:
    if network is None:
        return None
    last = network.layers[-1].copy()
    last[-1, output] += amount
    return Network((*network.layers[:-1], last))


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
