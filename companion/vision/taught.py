"""The stock model with a second opinion, which speaks up only for the dice that it was taught."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from companion.vision.network import Model, Network
from companion.vision.poses import Floats

FAINTEST_CLAIM = 0.2  # Below this chance the stock judge's answer stands exactly as it is.


class Taught(NamedTuple):
    judge: Network  # Has the stock judge's classes, but the first means "not one of ours".
    finder: Network | None = None  # Only for faces that the stock finder overlooks.

    def shyer(self, log_odds: float) -> "Taught":
        *hidden, last = self.judge.layers
        last = last.copy()
        last[-1, 0] += log_odds
        return self._replace(judge=Network((*hidden, last)))

    def upon(self, stock: Model) -> Model:
        finder = EitherFinder(stock.finder.layers, self.finder) if self.finder else stock.finder
        return stock._replace(finder=finder, judge=BothJudges(stock.judge.layers, self.judge))


@dataclass(frozen=True)
class EitherFinder(Network):
    taught: Network

    def __call__(self, inputs: Floats) -> Floats:
        stock, taught = super().__call__(inputs), self.taught(inputs)
        return np.where(taught > 0, np.maximum(stock, taught), stock)


@dataclass(frozen=True)
class BothJudges(Network):
    """The taught judge claims its share of the chances, and the stock judge shares out the rest."""

    taught: Network

    def __call__(self, inputs: Floats) -> Floats:
        stock, taught = super().__call__(inputs), _chances(self.taught(inputs))
        mixed = taught[:, :1] * _chances(stock)
        mixed[:, 1:] += taught[:, 1:]
        return np.where(1 - taught[:, :1] < FAINTEST_CLAIM, stock, np.log(mixed + 1e-12))


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
