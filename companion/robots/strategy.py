"""The general strategy, which plays any game by search, and the loading of a game's own."""

from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from math import inf
from random import Random

import numpy as np
from numpy.typing import NDArray

from companion.messages import Message
from companion.referee.game import Game, Setup
from companion.referee.moves import Bet, Cover, Dice, Move, Solve
from companion.referee.options import Setting
from companion.referee.prompts import Prompt
from companion.referee.referee import Referee
from companion.robots.advice import Advice, Measure, Regret
from companion.robots.choices import candidates, stake_to_lead
from companion.robots.rule_of_thumb import heuristic_move, move_for_lead
from companion.robots.search import Search

Floats = NDArray[np.float64]

BEST_EFFORT, GOOD_EFFORT = 10_000, 2500  # Counted in moves played out.


@dataclass(frozen=True)
class Position:
    """A game in which a move is awaited, and what the awaited player has to go by."""

    referee: Referee
    rng: Random  # For playouts and for mixing choices. No throw of the game comes from it.
    cup: Dice | None = None  # The player's hidden dice, known only for a robot.
    deadline: float = inf  # On the monotonic clock.
    effort: float = 1  # As a share of the usual.
    is_final_hand: bool = False  # The last throw stands for a whole turn, so no throw is left.

    @property
    def prompt(self) -> Prompt:
        assert self.referee.prompt
        return self.referee.prompt

    @property
    def candidates(self) -> list[Move]:
        return candidates(self.prompt, stake_to_lead(self.prompt, self.referee.table))


class Strategy:
    # The cache key of the solution, for a strategy that must be solved before it can advise.
    problem: str | None = None
    solution: Floats | None = None

    def __init__(self, game: Game, **options: Setting) -> None:
        pass

    @property
    def is_ready(self) -> bool:
        return self.problem is None or self.solution is not None

    def solve(self) -> Floats:
        raise NotImplementedError

    def advise(self, position: Position) -> Advice:
        """The worths of the candidate moves. The strategy must be ready."""
        return _searched(position, BEST_EFFORT)

    def why(self, position: Position, move: Move) -> Message | None:
        """A reason for the move besides its worth, if there is one."""
        return None

    def good_move(self, position: Position) -> Move:
        return _searched(position, GOOD_EFFORT).move

    def quick_move(self, position: Position) -> Move:
        """A move chosen quickly enough to play whole games by the hundred."""
        return heuristic_move(position.prompt, position.rng)

    def regret(self, position: Position, made: Move) -> Regret | None:
        if (effort := round(BEST_EFFORT * position.effort)) < 2 * len(position.referee.calls):
            return None  # Replaying the game for two candidates would take all of it.
        search = Search(position.referee, position.rng, effort)
        if not (advice := search.advice(list(dict.fromkeys([made, *position.candidates])))):
            return None
        return Regret(made, 0, advice.measure) if advice.move == made else search.regret(advice.move, made)

    def chances(self, referee: Referee) -> list[float] | None:
        """Each seat's chance of winning, or None if only playouts can tell."""
        return None


class AnalyticStrategy(Strategy):
    """A strategy that calculates the worth of every move, with no playouts."""

    def good_move(self, position: Position) -> Move:
        return self.advise(position).move

    def quick_move(self, position: Position) -> Move:
        return self.good_move(position)

    def regret(self, position: Position, made: Move) -> Regret | None:
        advice = self.advise(position)
        if advice.measure is Measure.NONE or len(advice.worths) == 1:
            return None
        return Regret(advice.move, advice.cost_of(made), advice.measure)


def strategy_for(setup: Setup) -> Strategy:
    return _strategy(setup.game, tuple(setup.options.items()))


@lru_cache(maxsize=2)  # Each may hold a large solution.
def _strategy(game: Game, options: tuple[tuple[str, Setting], ...]) -> Strategy:
    if game.strategy is None:
        return Strategy(game)
    module = import_module(f"companion.robots.strategies.{game.strategy.name}")
    strategy: Strategy = module.STRATEGY(game, **game.strategy.facts, **dict(options))
    return strategy


def _searched(position: Position, effort: int) -> Advice:
    moves = position.candidates
    if len(moves) == 1 or isinstance(moves[0], Solve):  # No answer is better than the highest.
        return Advice({moves[0]: 0}, Measure.NONE)
    heuristic = move_for_lead(position.prompt, position.referee.table, position.rng)
    # Bets are so close in worth that playouts alone would choose among them by chance.
    favourite = heuristic if any(isinstance(move, Bet | Cover) for move in moves) else None
    advice = Search(position.referee, position.rng, effort, position.deadline).advice(moves, favourite)
    return advice or Advice({heuristic: 0}, Measure.NONE)
