"""Thirty, played for the least loss from each turn. Between equal losses, the harder attack decides."""

from functools import cache
from typing import NamedTuple

from companion.games.thirty import SAFE
from companion.referee.moves import Dice, Keep, Move, Stop
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.strategies.hands import hands_of
from companion.robots.strategy import AnalyticStrategy, Position

WORST_LOSS = SAFE - 6


class Prospect(NamedTuple):
    """What a turn brings on average."""

    loss: float
    over: float  # By how much the total is over thirty.

    def badness(self) -> tuple[float, float]:
        return round(self.loss, 11), -self.over


@cache
def prospect_of(kept: int, dice: int, lives: int) -> Prospect:
    """The prospect with a total of `kept` set aside and so many dice to throw."""
    if not dice:
        return Prospect(min(lives, max(0, SAFE - kept)), max(0, kept - SAFE))
    hands = hands_of(dice)
    best = [_best_after(throw, kept, lives) for throw in hands.all]
    loss, over = hands.chances @ best
    return Prospect(float(loss), float(over))


def _best_after(throw: Dice, kept: int, lives: int) -> Prospect:
    # Of any number of dice, the highest are the best to keep.
    keeps = (prospect_of(kept + sum(throw[rest:]), rest, lives) for rest in range(len(throw)))
    return min(keeps, key=Prospect.badness)


class Thirty(AnalyticStrategy):
    def advise(self, position: Position) -> Advice:
        prompt = position.prompt
        kept, lives = sum(prompt.aside), min(prompt.player.score, WORST_LOSS)
        if offer := prompt.keeping:
            prospects: dict[Move, Prospect] = {Stop(): prospect_of(kept + sum(offer.showing), 0, lives)}
            for keep in offer.keeps:
                prospects[Keep(keep)] = prospect_of(kept + sum(keep), offer.thrown_after(keep), lives)
        elif prompt.question:  # An attack, which costs nothing.
            prospects = {THROW: Prospect(0, 0)}
        else:
            prospects = {THROW: prospect_of(kept, position.referee.dice_wanted, lives)}
        ranked = sorted(prospects, key=lambda move: prospects[move].badness())
        return Advice({move: 0 - prospects[move].loss for move in ranked}, Measure.LOSS, is_exact=True)


STRATEGY = Thirty
