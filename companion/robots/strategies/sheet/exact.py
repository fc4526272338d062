"""The expected points to come on every sheet that can arise, by backward induction from the full ones."""

import numpy as np
from numpy.typing import NDArray

from companion.games.common.sheets import THROWS, UPPER
from companion.robots.strategies.sheet.rules import Ints, Rules, Sheets, ValueFunction
from companion.robots.strategy import Floats

MOST_BITS = 15
AT_ONCE = 192  # Sheets in a batch, so that their hands stay in the processor's cache.


def can_be_solved(rules: Rules) -> bool:
    return rules.bits <= MOST_BITS and not rules.saves


def solve(rules: Rules) -> Floats:
    solution = np.zeros((1 << rules.bits) * (rules.threshold + 1))
    known, can_arise = value_function(rules, solution), _upper_sums(rules)
    for masks in reversed(_by_boxes_filled(rules)):
        which, uppers = np.nonzero(can_arise[masks % len(can_arise)])
        for start in range(0, len(which), AT_ONCE):
            filled, upper = masks[which[start : start + AT_ONCE]], uppers[start : start + AT_ONCE]
            sheets = Sheets(filled, upper, np.zeros_like(upper))
            *_, (_, first_hands) = rules.by_throws_left(sheets, known, THROWS - 1)
            solution[filled * (rules.threshold + 1) + upper] = rules.hands.chances @ first_hands
    return solution


def value_function(rules: Rules, solution: Floats) -> ValueFunction:
    return lambda sheets: solution.take(sheets.filled * (rules.threshold + 1) + sheets.upper)


def _by_boxes_filled(rules: Rules) -> list[Ints]:
    """The possible masks of filled boxes, grouped by how many are filled. The full sheet is left out."""
    boxes, masks = len(rules.boxes), np.arange(1 << rules.bits)
    empty = rules.empty(masks)
    counts = boxes - empty.sum(axis=1)
    possible = masks % (1 << boxes) == (1 << counts) - 1 if rules.is_forced else np.ones(len(masks), bool)
    if rules.jokers:
        possible &= ~(empty[:, rules.boxes.index(rules.jokers.box)] & (masks >> boxes > 0))
    return [masks[possible & (counts == count)] for count in range(boxes)]


def _upper_sums(rules: Rules) -> NDArray[np.bool_]:
    """Whether each total of the upper section can arise, for each set of filled upper boxes."""
    sums = [{0}]
    for box in range(len(UPPER)):
        points = set(rules.points[box].tolist())
        sums += [{min(total + more, rules.threshold) for total in each for more in points} for each in sums]
    return np.array([[total in each for total in range(rules.threshold + 1)] for each in sums])
