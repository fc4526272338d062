"""Many games played at once, to learn which sheets arise."""

import numpy as np

from companion.games.common.sheets import THROWS, UPPER
from companion.robots.strategies.sheet.rules import Ints, Rules, Sheets, ValueFunction


def sheets_in_play(
    rules: Rules, value_of: ValueFunction, games: int, most_saved: int, rng: np.random.Generator
) -> list[Sheets]:
    """Plays many games at once, and returns their sheets before each turn."""
    hands, each = rules.hands, np.arange(games)
    odds = np.concatenate(hands.after_keeping(np.eye(len(hands.all))))  # By keep, then by hand.
    turns = [Sheets(*np.zeros((3, games), np.int64))]

    def thrown(keeps: Ints) -> Ints:
        rows: Ints = (odds[keeps].cumsum(axis=1)[:, :-1] < rng.random((games, 1))).sum(axis=1)
        return rows

    while len(turns) < len(rules.boxes):
        left, hand = turns[-1].saved + THROWS - 1, thrown(np.zeros_like(each))
        written, worths = zip(*rules.by_throws_left(turns[-1], value_of, int(left.max())), strict=True)
        for throws in range(left.max(), 0, -1):
            goes_on = (left == throws) & (worths[throws][hand, each] > written[throws][hand, each])
            keeps = np.where(
                odds[:, hand] > 0, np.concatenate(hands.after_keeping(worths[throws - 1])), -np.inf
            )
            hand, left = np.where(goes_on, thrown(keeps.argmax(axis=0)), hand), left - goes_on
        saved = np.minimum(left, most_saved) * rules.saves
        turns.append(_written(rules, turns[-1]._replace(saved=saved), hand, value_of))
    return turns


def _written(rules: Rules, sheets: Sheets, hand: Ints, value_of: ValueFunction) -> Sheets:
    boxes, each = rules.by_box(sheets, value_of), np.arange(len(hand))
    box = np.array(list(boxes))[
        np.argmax([worths[rows[hand], each] for worths, rows in boxes.values()], axis=0)
    ]
    upper = np.minimum(sheets.upper + rules.points[box, hand] * (box < len(UPPER)), rules.threshold)
    return Sheets(sheets.filled | 1 << box, upper, sheets.saved)
