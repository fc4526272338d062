"""A robot's move: what it chooses, and the dice that it throws."""

from math import inf
from random import Random

from companion.referee.moves import FACES, Dice, Move, Roll
from companion.referee.prompts import Prompt
from companion.referee.referee import Referee
from companion.robots.advice import THROW
from companion.robots.choices import must_throw
from companion.robots.levels import Level
from companion.robots.rule_of_thumb import random_move
from companion.robots.strategy import Position, strategy_for

RANDOM_MOVE_RATE = 0.6  # The share of an easy robot's choices that are left to chance.


def choice_of(level: Level, referee: Referee, rng: Random, cup_seed: int, deadline: float = inf) -> Move:
    """The move of a robot of this level. The best plays as a good one until its strategy is ready."""
    prompt, strategy = referee.prompt, strategy_for(referee.setup)
    assert prompt
    if must_throw(prompt):
        return THROW
    if level is Level.RANDOM or (level is Level.EASY and rng.random() < RANDOM_MOVE_RATE):
        return random_move(prompt, rng)
    cup = _under_the_cup(prompt, cup_seed) if prompt.secret else None
    position = Position(referee, rng, cup, deadline)
    if level is Level.EASY:
        return strategy.quick_move(position)
    if level is Level.BEST and strategy.is_ready:
        return strategy.advise(position).move
    return strategy.good_move(position)


def thrown(choice: Move, prompt: Prompt, rng: Random, cup_seed: int) -> Move:
    """The chosen move, with dice if it is a throw. A lifted cup shows the dice that the robot peeked at."""
    if choice != THROW or not (throwing := prompt.throwing):
        return choice
    if throwing.uncovered and (dice := _under_the_cup(prompt, cup_seed)):
        return Roll(dice)
    return throwing.sample(rng)


def _under_the_cup(prompt: Prompt, seed: int) -> Dice | None:
    """A robot's hidden dice, drawn from the game's seed so that they survive a restart or an undo."""
    cup = prompt.player.cup
    return cup and tuple(Random(f"{seed} {cup.shake}").choices(FACES, k=cup.dice))
