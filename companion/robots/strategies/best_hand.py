"""Keeping dice for the hand that is worth the most, where nothing carries over from turn to turn."""

from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile

import numpy as np

from companion.referee.game import Game
from companion.referee.moves import Dice, Keep, Move, Stop
from companion.referee.options import Setting
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.choices import worth_of_stopping
from companion.robots.strategies.hands import hands_of
from companion.robots.strategy import AnalyticStrategy, Floats, Position

GOOD_LOOKAHEAD = 1  # Throws.


class BestHand(AnalyticStrategy):
    """Keeps dice for the best expected hand. If `throws` is None, each must raise its worth or lose it."""

    def __init__(
        self, game: Game, worth: Callable[[int, Dice], int], throws: int | None, **options: Setting
    ) -> None:
        self._hands, self._worth, self._throws = hands_of(game.dice), worth, throws
        self._outcomes = lru_cache(maxsize=256)(self._work_out)

    def advise(self, position: Position) -> Advice:
        calls, player = reversed(position.referee.calls), position.prompt.player
        this_turn = takewhile(
            lambda call: call.prompt.player is player and call.round == position.referee.table.round, calls
        )
        kept = sum(isinstance(call.move, Keep) for call in this_turn)
        return self._looking_ahead(position, self._throws - 1 - kept if self._throws else None)

    def good_move(self, position: Position) -> Move:
        return self._looking_ahead(position, GOOD_LOOKAHEAD).move

    def _looking_ahead(self, position: Position, throws: int | None) -> Advice:
        if not (offer := position.prompt.keeping):
            return Advice({THROW: 0}, Measure.NONE)
        worth, keeps = worth_of_stopping(position.prompt) or 0, sorted(offer.keeps, key=len, reverse=True)
        outcomes = self._outcomes(position.referee.table.round, throws, None if self._throws else worth)
        worths = zip(map(Keep, keeps), self._hands.worths_of(keeps, outcomes), strict=True)
        return Advice({Stop(): worth} | dict(worths), Measure.TURN)

    def _work_out(self, round: int, throws: int | None, to_beat: int | None) -> Floats:
        """The worth of each hand just thrown, where that throw counts as the first of `throws`."""
        points = np.array([self._worth(round, hand) for hand in self._hands.all], float)
        worths = points.copy()
        if throws is None:
            for level in np.unique(points)[::-1]:
                again = self._hands.with_the_best_keep(worths * (points > level))
                worths = np.where(points == level, np.maximum(points, again), worths)
        for _ in range((throws or 1) - 1):
            worths = np.maximum(points, self._hands.with_the_best_keep(worths))
        return worths if to_beat is None else worths * (points > to_beat)


STRATEGY = BestHand
