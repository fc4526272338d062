"""Estimates a sheet's points to come: by a par for each box, or by weights that are fitted turn by turn."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from companion.games.common.sheets import THROWS, UPPER
from companion.referee.moves import FACES
from companion.robots.strategies.sheet.playing import sheets_in_play
from companion.robots.strategies.sheet.rules import Rules, Sheets, ValueFunction
from companion.robots.strategy import Floats

SAVED_THROW = 2.5  # What a saved throw is worth at par, in points.
MOST_SAVED = 15  # Saved throws beyond this are ignored.
SAMPLES = 300  # Sheets sampled for each number of boxes filled.
# Scenarios for the upper boxes: the share of the dice that fit, and the share of saved throws spent on them.
ALIKE = (0.6, 0.45, 0.45, 0.55, 0.55, 0.65, 0.7)
SPENT = (0.0, 0.5, 1.0, 0.5, 1.0, 1.0, 0.3)


def at_par(rules: Rules) -> ValueFunction:
    """A value function that counts each empty box at the mean score of a turn spent on it alone."""
    pars = _each_box_alone(rules, THROWS)

    def value_of(sheets: Sheets) -> Floats:
        empty = rules.empty(sheets.filled)
        bonus = rules.bonus * _chances_of_the_bonus(rules, sheets)[..., 0]
        worth: Floats = empty @ pars + bonus + SAVED_THROW * np.minimum(sheets.saved, 2 * empty.sum(axis=-1))
        return worth

    return value_of


def spread(rules: Rules, sheets: Sheets) -> Floats:
    """Roughly the standard deviation of the points to come."""
    means, best = _each_box_alone(rules, THROWS), rules.points.max(axis=1)
    # A box that always scores varies little. Any other is taken as all or nothing.
    variances = means * (best - means) * np.where(rules.points.min(axis=1) > 0, 0.1, 0.8)
    bonus = _chances_of_the_bonus(rules, sheets)[..., 0]
    deviation: Floats = np.sqrt(rules.empty(sheets.filled) @ variances + rules.bonus**2 * bonus * (1 - bonus))
    return deviation


def fit(rules: Rules) -> Floats:
    """Fits the weights to random sheets, then adds sheets from play, which seeks out those it overrates."""
    rng = np.random.default_rng(0)
    at_random = [_sample(rules, count, rng) for count in range(len(rules.boxes))]
    in_play = sheets_in_play(rules, fitted(rules, _fit_to(rules, at_random)), SAMPLES, MOST_SAVED, rng)
    return _fit_to(rules, [Sheets(*np.hstack(both)) for both in zip(at_random, in_play, strict=True)])


def _fit_to(rules: Rules, samples: Sequence[Sheets]) -> Floats:
    """Fits each turn's weights, last turn first, by solving its sample with the next turn's estimate."""
    stocks = range(MOST_SAVED + 1 if rules.saves else 1)
    weights = np.zeros((len(samples) + 1, _features(rules, samples[0]).shape[-1]))
    for count, sheets in reversed(list(enumerate(samples))):
        turn = rules.by_throws_left(sheets, fitted(rules, weights), stocks[-1] + THROWS - 1)
        targets = np.concatenate([rules.hands.chances @ worths for _, worths in turn][THROWS - 1 :])
        features = np.concatenate([_features(rules, sheets.with_saved(stock)) for stock in stocks])
        ridge = 0.1 * np.eye(features.shape[1])  # Early on, some features never vary.
        weights[count] = np.linalg.solve(features.T @ features + ridge, features.T @ targets)
    return weights.ravel()


def fitted(rules: Rules, solution: Floats) -> ValueFunction:
    weights = solution.reshape(len(rules.boxes) + 1, -1)

    def value_of(sheets: Sheets) -> Floats:
        counts = len(rules.boxes) - rules.empty(sheets.filled).sum(axis=-1)
        worth: Floats = np.einsum("...f,...f", _features(rules, sheets), weights[counts])
        return worth

    return value_of


@lru_cache(maxsize=4)
def _each_box_alone(rules: Rules, throws: int) -> Floats:
    worths = points = rules.points.T.astype(float)
    for _ in range(throws - 1):
        worths = np.maximum(points, rules.hands.with_the_best_keep(worths))
    means: Floats = rules.hands.chances @ worths
    return means


@lru_cache(maxsize=2)
def _need_of_throws(rules: Rules) -> Floats:
    """For each box, the share of its attainable score that takes more than one turn's throws."""
    need: Floats = 1 - _each_box_alone(rules, THROWS) / _each_box_alone(rules, MOST_SAVED)
    return need


def _features(rules: Rules, sheets: Sheets) -> Floats:
    empty = rules.empty(sheets.filled)
    saved = np.minimum(sheets.saved, MOST_SAVED)[..., None]
    stock, bonus = saved / (saved + 8), _chances_of_the_bonus(rules, sheets)
    upper_left = empty[..., : len(UPPER)].sum(axis=-1, keepdims=True)
    need = (empty @ _need_of_throws(rules))[..., None]
    shared = saved / (saved + 8 * need + 1)  # The empty boxes compete for the stock.
    by_box = [empty, empty * shared, empty * shared**2, empty * need]
    parts = [*by_box, bonus, bonus * stock, saved / 8, stock, stock**2, upper_left**2 / 6]
    shape = bonus.shape[:-1]
    return np.concatenate([np.broadcast_to(part, (*shape, part.shape[-1])) for part in parts], axis=-1)


def _chances_of_the_bonus(rules: Rules, sheets: Sheets) -> Floats:
    """The chance of still earning the bonus, under each scenario of `ALIKE` and `SPENT`."""
    faces = rules.empty(sheets.filled)[..., : len(UPPER)] * np.array(FACES)
    pips, spread = faces.sum(axis=-1)[..., None], np.sqrt((faces**2).sum(axis=-1))[..., None] + 1e-9
    missing = (rules.threshold - sheets.upper)[..., None]
    boxes = np.maximum(1, (faces > 0).sum(axis=-1))
    extra_throws = (np.minimum(sheets.saved, MOST_SAVED) / boxes)[..., None] * np.array(SPENT)
    alike = 1 - (1 - np.array(ALIKE)) * (5 / 6) ** extra_throws
    margin = (pips * rules.dice * alike - missing + 0.5) / spread
    chances: Floats = (1 + np.tanh(margin)) / 2 * ((missing > 0) & (missing <= pips * rules.dice))
    return chances


def _sample(rules: Rules, count: int, rng: np.random.Generator) -> Sheets:
    places = np.tile(np.arange(len(rules.boxes)), (SAMPLES, 1))
    # In play, the boxes that need many throws tend to be left for later.
    lateness = rng.random(places.shape) + rng.random((SAMPLES, 1)) * _need_of_throws(rules)
    is_filled = (places if rules.is_forced else lateness.argsort(axis=1).argsort(axis=1)) < count
    alike = rng.binomial(rules.dice, rng.uniform(0.4, 0.8, (SAMPLES, 1)), (SAMPLES, len(UPPER)))
    upper = (is_filled[:, : len(UPPER)] * alike) @ np.array(FACES)
    return Sheets((is_filled << places).sum(axis=1), np.minimum(upper, rules.threshold), np.zeros_like(upper))
