"""Pig, played for the chance of winning. That is exact for two; more play as if against the leader alone."""

import numpy as np
from numpy.typing import NDArray

from companion.referee.game import Game
from companion.referee.moves import Move, Stop
from companion.referee.referee import Referee
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.choices import worth_of_stopping
from companion.robots.strategy import AnalyticStrategy, Floats, Position

HOLD_AT = 20  # Where another throw stops adding points, on average.
LONGEST_TURN = 400  # More points in a turn are not planned for: one turn in 70 million could get there.


class Pig(AnalyticStrategy):
    """Plays Pig from a table of the chance of winning at the start of a turn, by both players' scores."""

    def __init__(self, game: Game, goal: int, lose: str) -> None:
        self._goal, self._loses_all = goal, lose == "all"
        self.problem = f"{goal} {lose}"

    def solve(self) -> Floats:
        return (_never_stopping if self._loses_all else _by_total)(self._goal).ravel()

    def advise(self, position: Position) -> Advice:
        is_a_duel = len(position.referee.table.players) == 2
        return Advice(self._worths(position.referee), Measure.CHANCE, is_exact=is_a_duel)

    def good_move(self, position: Position) -> Move:
        points = worth_of_stopping(position.prompt) or 0
        return Stop() if points >= HOLD_AT and not self._loses_all else THROW

    def chances(self, referee: Referee) -> list[float] | None:
        if self.solution is None or len(referee.table.players) != 2 or not referee.prompt:
            return None
        chance = max(self._worths(referee).values())
        return [chance if player is referee.prompt.player else 1 - chance for player in referee.table.players]

    def _worths(self, referee: Referee) -> dict[Move, float]:
        assert self.solution is not None
        assert referee.prompt
        chances, player = self.solution.reshape(self._goal, -1), referee.prompt.player
        theirs = max(other.score for other in referee.table.others(player))
        points = worth_of_stopping(referee.prompt)
        total = player.score + (points or 0)
        after_a_one = 1 - float(chances[theirs, 0 if self._loses_all else player.score])
        stopping: list[float] = (1 - chances[theirs]).tolist()
        ahead = [1.0] * 6  # The chances with one to six more points.
        for reached in range(self._goal - 1, total, -1):
            ahead = [max(stopping[reached], (after_a_one + sum(ahead[1:])) / 6), *ahead[:-1]]
        throwing = (after_a_one + sum(ahead[1:])) / 6
        return {THROW: throwing, Stop(): stopping[total]} if points else {THROW: throwing}


def _by_total(goal: int) -> Floats:
    """The chances of winning, solved from the highest sum of scores down: a bank raises it, a 1 keeps it."""
    chances = np.full((goal + 1, goal), 0.5)
    for total in reversed(range(2 * goal - 1)):
        mine = np.arange(max(0, total - goal + 1), min(total, goal - 1) + 1)
        theirs = total - mine
        reached = mine + np.arange(min(goal - mine[0], LONGEST_TURN) + 6)[:, None]
        stopping = np.where(reached < goal, 1 - chances[theirs, np.minimum(reached, goal - 1)], 1)
        guess, change = chances[mine + 1, theirs], 1.0
        while change > 1e-9:
            # For a given way to play, each chance is linear in its mirror image's: solve the two together.
            base, ones = _turn(stopping, reached >= goal, after_a_one=1 - guess[::-1])
            better = (base + ones * (1 - base[::-1] - ones[::-1])) / (1 - ones * ones[::-1])
            guess, change = better, np.abs(better - guess).max()
        chances[mine, theirs] = guess
    return chances[:goal]


def _turn(stopping: Floats, has_won: NDArray[np.bool_], after_a_one: Floats) -> tuple[Floats, Floats]:
    """The chance of banking and then winning, and the chance of ending on a 1, given the best stops."""
    worths = np.stack([stopping, np.zeros_like(stopping)], axis=1)  # The chance of winning, and of a 1.
    on_a_one = np.stack([after_a_one, np.ones_like(after_a_one)])
    for points in reversed(range(len(stopping) - 6)):
        throwing = (on_a_one + worths[points + 2 : points + 7].sum(axis=0)) / 6
        np.copyto(worths[points], throwing, where=(throwing[0] > stopping[points]) & ~has_won[points])
    return throwing[0] - throwing[1] * after_a_one, throwing[1]


def _never_stopping(goal: int) -> Floats:
    """The chances of winning where a 1 loses all. Nobody banks, since that only gives the other a turn."""
    reaching = np.ones(goal + 6)
    for score in reversed(range(goal)):
        reaching[score] = reaching[score + 2 : score + 7].sum() / 6
    mine, from_nothing = reaching[:goal, None], 1 / (2 - reaching[0])
    chances: Floats = mine + (1 - mine) * (1 - reaching[:goal]) * from_nothing
    return chances


STRATEGY = Pig
