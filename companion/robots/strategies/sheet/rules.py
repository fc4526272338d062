"""A Yatzy sheet's rules, applied to many sheets at once."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.games.common.sheets import UPPER, Box, Jokers
from companion.referee.moves import FACES
from companion.robots.strategies.hands import hands_of
from companion.robots.strategy import Floats

Ints = NDArray[np.int64]


class Sheets(NamedTuple):
    """The state of many score sheets between turns, as arrays that broadcast."""

    filled: Ints  # A bit for each box, and a top bit that is set once further Yatzys earn extra.
    upper: Ints  # The upper section's total, capped at the threshold for the bonus.
    saved: Ints  # The number of saved throws.

    def with_saved(self, throws: int) -> "Sheets":
        return self._replace(saved=np.full_like(self.saved, throws))


ValueFunction = Callable[[Sheets], Floats]  # The expected points still to come on each sheet.


class Rules:
    def __init__(
        self,
        boxes: Mapping[str, Box],
        dice: int,
        jokers: Jokers | None,
        *,
        is_forced: bool,
        bonus: int,
        threshold: int,
        saves: bool,
    ) -> None:
        self.boxes, self.dice, self.hands, self.jokers = list(boxes), dice, hands_of(dice), jokers
        self.is_forced, self.saves = is_forced, saves
        can_be_earned = bonus and threshold <= dice * sum(FACES)
        self.bonus, self.threshold = (bonus, threshold) if can_be_earned else (0, 0)
        self.points = np.array([[box.points(hand) for hand in self.hands.all] for box in boxes.values()])
        self._distinct = [np.unique(points, return_inverse=True) for points in self.points]
        self._joker_box = self.boxes.index(jokers.box) if jokers else None
        self.bits = len(boxes) + bool(jokers)

    def __str__(self) -> str:
        return str(
            (self.points.tolist(), self.jokers, self.is_forced, self.bonus, self.threshold, self.saves)
        )

    def sheet_of(self, marks: Mapping[str, int], saved: Ints) -> Sheets:
        filled = sum(1 << box for box, name in enumerate(self.boxes) if name in marks)
        filled |= bool(self.jokers and marks.get(self.jokers.box)) << len(self.boxes)
        upper = min(sum(marks.get(name, 0) for name in UPPER), self.threshold)
        return Sheets(np.full_like(saved, filled), np.full_like(saved, upper), saved)

    def empty(self, filled: Ints) -> NDArray[np.bool_]:
        """Whether each box is empty, with the boxes along a new last axis."""
        empty: NDArray[np.bool_] = (filled[..., None] >> np.arange(len(self.boxes))) & 1 == 0
        return empty

    def writing(self, sheets: Sheets, box: int, points: Ints, value_of: ValueFunction) -> Floats:
        """The worth of writing each of `points` in the box, a row each: points, bonus and all to come."""
        filled, upper, gain = sheets.filled | 1 << box, sheets.upper, points[:, None]
        if box == self._joker_box:
            filled = filled | (gain > 0) << len(self.boxes)
        if box < len(UPPER):
            upper = np.minimum(upper + gain, self.threshold)
            gain = gain + self.bonus * ((upper == self.threshold) & (sheets.upper < self.threshold))
        return gain + value_of(Sheets(filled, upper, sheets.saved))

    def by_box(self, sheets: Sheets, value_of: ValueFunction) -> dict[int, tuple[Floats, Ints]]:
        """For each box open on any sheet: the worth of each score in it, and the row of each hand's score."""
        is_open = self._open(sheets)
        return {
            box: (np.where(is_open[box], self.writing(sheets, box, points, value_of), -np.inf), rows)
            for box, (points, rows) in enumerate(self._distinct)
            if is_open[box].any()
        }

    def in_the_best_box(self, sheets: Sheets, value_of: ValueFunction) -> Floats:
        """The worth of writing each hand in its best box."""
        best = np.full((len(self.hands.all), len(sheets.filled)), -np.inf)
        for worths, rows in self.by_box(sheets, value_of).values():
            np.maximum(best, worths.take(rows, axis=0), out=best)
        if self.jokers:
            self._play_the_jokers(best, sheets, value_of, self.jokers)
        return best

    def extra_for_a_joker(self, sheets: Sheets) -> Ints:
        return (sheets.filled >> len(self.boxes)) * (self.jokers.extra if self.jokers else 0)

    def by_throws_left(
        self, sheets: Sheets, value_of: ValueFunction, most: int
    ) -> Iterator[tuple[Floats, Floats]]:
        """Yields for 0 to `most` throws left each hand's worth if written now, and if played at its best."""
        worths = written = self.in_the_best_box(sheets.with_saved(0), value_of)
        yield written, worths
        for left in range(1, most + 1):
            if self.saves:
                written = self.in_the_best_box(sheets.with_saved(left), value_of)
            worths = np.maximum(written, self.hands.with_the_best_keep(worths))
            yield written, worths

    def _open(self, sheets: Sheets) -> NDArray[np.bool_]:
        empty = self.empty(sheets.filled).T
        return empty & (empty.cumsum(axis=0) == 1) if self.is_forced else empty

    def _play_the_jokers(self, best: Floats, sheets: Sheets, value_of: ValueFunction, jokers: Jokers) -> None:
        rows, is_open = [self.hands.row((face,) * self.dice) for face in FACES], self._open(sheets)
        worths = np.full((len(self.boxes), len(rows), len(sheets.filled)), -np.inf)
        for box, name in enumerate(self.boxes):
            if is_open[box].any():
                points = np.maximum(self.points[box, rows], jokers.fits.get(name, 0))
                worths[box] = np.where(is_open[box], self.writing(sheets, box, points, value_of), -np.inf)
        upper, lower, faces = worths[: len(UPPER)], worths[len(UPPER) :].max(axis=0), range(len(rows))
        elsewhere = np.where(lower > -np.inf, lower, upper.max(axis=0))
        as_a_joker = np.where(is_open[faces], upper[faces, faces], elsewhere) + self.extra_for_a_joker(sheets)
        has_jokers = sheets.filled >> self.boxes.index(jokers.box) & 1
        best[rows] = np.where(has_jokers, as_a_joker, best[rows])
