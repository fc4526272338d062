"""Whole games, played by robots."""

import time
from collections.abc import Sequence
from math import inf
from random import Random
from typing import NamedTuple

from companion.referee.game import Setup
from companion.referee.playouts import Tally
from companion.referee.referee import Referee
from companion.robots.advice import THROW
from companion.robots.choices import must_throw
from companion.robots.levels import Level
from companion.robots.robot import choice_of, thrown
from companion.robots.strategy import Position, strategy_for

LONGEST_PLAYOUT = 10_000  # Moves.


def played_by(levels: Sequence[Level], setup: Setup, rng: Random) -> Referee:
    """Plays a whole game with a robot in each seat. Choices and dice use separate random generators."""
    referee, cup_seed, choices = Referee(setup), rng.getrandbits(64), Random(rng.getrandbits(64))
    while prompt := referee.prompt:
        level = levels[referee.table.seat_of(prompt.player) - 1]
        if level is Level.RANDOM:
            referee.play(prompt.sample(rng))
        else:
            choice = choice_of(level, referee, choices, cup_seed)
            referee.play(thrown(choice, prompt, rng, cup_seed))
    return referee


def tally_of(levels: Sequence[Level], setup: Setup, games: int, rng: Random) -> Tally:
    tally = Tally(len(levels))
    for _ in range(games):
        tally.count(played_by(levels, setup, rng))
    return tally


class Wins(NamedTuple):
    playouts: int
    by_name: dict[str, float]  # Ties are split.


def wins_from(so_far: Referee, playouts: int, rng: Random, deadline: float = inf) -> Wins | None:
    """Counts who wins when everybody plays sensibly from here on. None for a game with no end in sight.

    There are fewer playouts than were asked for if the deadline passes, on the monotonic clock.
    """
    wins, played = dict.fromkeys(so_far.state()["scores"], 0.0), 0
    if chances := strategy_for(so_far.setup).chances(so_far):
        return Wins(playouts, {name: playouts * share for name, share in zip(wins, chances, strict=True)})
    while played < playouts and (not played or time.monotonic() < deadline):
        if not (outcome := _played_on(Referee(so_far.setup, so_far.moves), rng).outcome):
            return None
        for winner in outcome.winners:
            wins[winner.name] += 1 / len(outcome.winners)
        played += 1
    return Wins(played, wins)


def _played_on(referee: Referee, rng: Random) -> Referee:
    strategy, position = strategy_for(referee.setup), Position(referee, rng)
    for _ in range(LONGEST_PLAYOUT):
        if not (prompt := referee.prompt):
            break
        choice = THROW if must_throw(prompt) else strategy.quick_move(position)
        referee.play(prompt.throwing.sample(rng) if prompt.throwing and choice == THROW else choice)
    return referee
