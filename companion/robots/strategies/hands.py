"""Every hand of so many dice and every keep, for working backward from what hands are worth.

Worths come as arrays with a row for each hand or keep, and a column for each case that is being solved.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from companion.referee.moves import FACES, Dice
from companion.robots.strategy import Floats


class Hands:
    def __init__(self, dice: int) -> None:
        by_size = [list(combinations_with_replacement(FACES, size)) for size in range(dice + 1)]
        self.all: list[Dice] = by_size[dice]
        self._rows = {keep: row for keeps in by_size for row, keep in enumerate(keeps)}
        self._one_more = [
            np.array([[self.row((*keep, face)) for keep in keeps] for face in FACES])
            for keeps in by_size[:-1]
        ]
        self._one_fewer = [
            np.array([[self.row(keep[:at] + keep[at + 1 :]) for keep in keeps] for at in range(size)])
            for size, keeps in enumerate(by_size[1:], 1)
        ]
        self.chances: Floats = self.after_keeping(np.eye(len(self.all)))[0][0]

    def row(self, dice: Dice) -> int:
        """The index of these dice among the hands or keeps of the same size."""
        return self._rows[tuple(sorted(dice))]

    def after_keeping(self, worths: Floats) -> list[Floats]:
        """The expected worth of each keep once the rest are thrown, by size. Each step adds one die."""
        by_size = [worths]
        for rows in reversed(self._one_more):
            by_size.append(by_size[-1].take(rows, axis=0).sum(axis=0) / len(FACES))
        return by_size[:0:-1]

    def with_the_best_keep(self, worths: Floats) -> Floats:
        """What each hand is worth if some of it must be thrown again."""
        best, *larger = self.after_keeping(worths)
        for keeps, rows in zip(larger, self._one_fewer, strict=False):
            best = np.maximum(keeps, best.take(rows, axis=0).max(axis=0))
        result: Floats = best.take(self._one_fewer[-1], axis=0).max(axis=0)
        return result

    def worths_of(self, keeps: list[Dice], worths: Floats) -> list[float]:
        by_size = self.after_keeping(worths)
        return [float(by_size[len(keep)][self.row(keep)]) for keep in keeps]


@cache
def hands_of(dice: int) -> Hands:
    return Hands(dice)
